from dataclasses import replace

import pytest
from aiohttp import web

from deskhand.db.connection import open_pool
from deskhand.knowledge.documents import parse_document
from deskhand.knowledge.embedder import embedder_for
from deskhand.knowledge.indexing import Indexer, keep_embedded
from deskhand.knowledge.storage import store_document
from deskhand.settings import Settings
from tests.support import eventually
from tests.support.history import activities_in
from tests.support.model import HANG, error

VISITS = "## Dogs\nDogs are welcome.\n## Parking\nParking is free."
PUPPY = "may I bring my puppy"


@pytest.fixture
async def embedded(library, embeddings):
    await library.store("visits.md", VISITS)
    await library.start_embedding(embeddings.settings())
    await library.has_embedded(2)
    return library


async def test_meaning_finds_what_words_cannot(embedded, embeddings):
    assert await embedded.sections(PUPPY) == []
    assert await embedded.sections(PUPPY, embeddings.settings()) == ["Dogs"]
    assert await embedded.sections(PUPPY, embeddings.settings(), pack="other") == []


async def test_meaning_decides_between_passages_with_the_same_words(library, embeddings):
    await library.store("fees.md", "## Wrapping fee\nIt is ¥5.\n## Parking fee\nIt is ¥10.")
    await library.start_embedding(embeddings.settings())
    await library.has_embedded(2)
    assert (await library.sections("fee for a car", embeddings.settings()))[0] == "Parking fee"
    assert (await library.sections("fee for a present", embeddings.settings()))[0] == "Wrapping fee"


async def test_a_model_that_finds_all_texts_alike_still_finds_nothing_unrelated(
    library, embeddings
):
    embeddings.shared = 2.0  # unrelated texts have a cosine of 0.8
    await library.store("visits.md", VISITS)
    await library.start_embedding(embeddings.settings())
    await library.has_embedded(2)
    assert await library.sections("will it rain", embeddings.settings()) == []
    assert await library.sections(PUPPY, embeddings.settings()) == ["Dogs"]


async def test_later_documents_are_embedded_in_batches_that_any_provider_takes(
    embedded, embeddings
):
    await embedded.store("long.md", "".join(f"## Part {n}\nText.\n" for n in range(25)))
    await embedded.has_embedded(27)
    assert max(len(request["input"]) for request in embeddings.requests) == 10


async def test_a_new_model_embeds_everything_again_and_ignores_the_old_vectors(
    embedded, embeddings
):
    newer = embeddings.settings(embedding_model="newer")
    assert await embedded.sections(PUPPY, newer) == []
    await embedded.start_embedding(newer)
    await embedded.has_embedded(4)
    assert await embedded.sections(PUPPY, newer) == ["Dogs"]


async def test_a_model_of_another_size_under_the_same_name_embeds_everything_again(
    embedded, embeddings
):
    embeddings.size = 128
    assert await embedded.sections("parking", embeddings.settings()) == ["Parking"]
    await embedded.start_embedding(embeddings.settings())
    await eventually(lambda: embedded.sections(PUPPY, embeddings.settings()))


async def test_a_passage_that_the_provider_refuses_holds_up_no_other(library, embeddings):
    embeddings.refuses = "Dogs"
    await library.store("visits.md", VISITS)
    await library.start_embedding(embeddings.settings())
    await library.has_embedded(1)
    assert await library.sections("dogs", embeddings.settings()) == ["Dogs"]


async def test_embedding_resumes_after_an_outage(embedded, embeddings, caplog):
    embeddings.fault = lambda: error(503)
    await embedded.store("gifts.md", "Wrapping is free.")
    await eventually(lambda: "HTTP 503" in caplog.text)
    embeddings.fault = None
    await embedded.has_embedded(3)


@pytest.mark.parametrize(
    "fault",
    [
        HANG,
        lambda: error(500),
        lambda: error(401),
        lambda: web.Response(text="<html>"),
        lambda: web.json_response({"data": []}),
        lambda: web.json_response({"data": [{"embedding": [0, 0]}]}),
        lambda: web.json_response({"data": [{"embedding": [float("nan")]}]}),
    ],
    ids=["slow", "down", "wrong key", "html", "empty", "zeros", "nan"],
)
async def test_words_answer_when_the_endpoint_fails_and_one_search_waits(
    embedded, embeddings, fault
):
    embeddings.fault = fault
    settings = embeddings.settings(embedding_timeout=0.3, model_cooldown=60)
    assert await embedded.sections("parking", settings) == ["Parking"]
    embeddings.requests.clear()
    assert await embedded.sections("dogs", settings) == ["Dogs"]
    assert all(request["input"] != ["dogs"] for request in embeddings.requests)


async def test_words_answer_until_someone_may_create_pgvector(library, embeddings, caplog):
    await library.store("visits.md", VISITS)
    await library.db.execute("CREATE ROLE plain IN ROLE pg_read_all_data, pg_write_all_data")
    async with await open_pool(f"{library.url}&role=plain", size=2, statement_cache=0) as pool:
        plain = replace(library, db=pool)
        await plain.start_embedding(embeddings.settings())
        await eventually(lambda: "CREATE EXTENSION vector" in caplog.text)
        assert await plain.sections("parking", embeddings.settings()) == ["Parking"]
        await library.db.execute("CREATE EXTENSION vector")
        await eventually(lambda: plain.sections(PUPPY, embeddings.settings()))
        await plain.stop_embedding()


async def test_the_tool_searches_by_meaning_when_a_model_is_set(open_shop, embeddings):
    shop = await open_shop(embedding_model="scripted", embedding_base_url=embeddings.url)
    await shop.db.execute("DELETE FROM knowledge.documents")
    await store_document(shop.db, "store", parse_document("visits.md", VISITS))
    await Indexer(shop.db, embedder_for(shop.client.settings), 5).catch_up()
    _, view = await shop.call("search_knowledge", query=PUPPY)
    assert "> Dogs are welcome." in view.reply


async def test_routing_that_searches_by_meaning_is_no_local_activity(open_shop, embeddings):
    shop = await open_shop(embedding_model="scripted", embedding_base_url=embeddings.url)
    view = await shop.ask(PUPPY)
    tries = [one for one in activities_in(await shop.history(view)) if one.name == "plan"]
    assert [one.is_local for one in tries] == [True, False]


async def test_with_no_model_there_is_nothing_to_keep_embedded(library):
    await keep_embedded(library.db, Settings())
    assert await library.count("embeddings") == 0


@pytest.mark.parametrize(
    ("chat_path", "own_url", "own_key", "sent"),
    [
        ("", False, None, "chat-key"),
        ("/", True, None, "chat-key"),
        ("/elsewhere", True, None, "no-key"),
        ("/elsewhere", True, "own-key", "own-key"),
    ],
)
async def test_the_chat_models_key_goes_only_to_the_chat_models_address(
    embeddings, monkeypatch, chat_path, own_url, own_key, sent
):
    monkeypatch.setenv("OPENAI_API_KEY", "chat-key")
    monkeypatch.setenv("OPENAI_BASE_URL", embeddings.url + chat_path)
    url = embeddings.url if own_url else None
    settings = embeddings.settings(embedding_base_url=url, embedding_api_key=own_key)
    await embedder_for(settings).embed(["text"], 5)
    assert embeddings.keys == {sent}
