import asyncio
from functools import partial

import pytest

from deskhand.knowledge.indexing import Indexer
from deskhand.packs.market.listings.storage import Listing, store_listings
from tests.knowledge.conftest import embeddings  # noqa: F401
from tests.packs.market.conftest import load, search
from tests.support import eventually

LISTINGS = "id,title,price,currency\n1,{},10,USD\n2,Steel kettle,20,USD\n"
RETITLE = "UPDATE market.listings SET title = 'Oak stool' WHERE title = 'Dog bed'"
EMBEDDED = """
    SELECT count(*) FROM market.embeddings e JOIN market.listings l ON l.id = e.listing_id WHERE title = $1
"""
WAITING = "SELECT 1 FROM pg_locks WHERE NOT granted AND relation = 'market.embeddings'::regclass"


async def test_listings_are_found_by_meaning_until_their_title_changes(
    open_market,
    embeddings,  # noqa: F811
    tmp_path,
):
    market = await open_market(
        embedding_model="scripted", embedding_base_url=embeddings.url, embedding_timeout=30
    )

    async def found():
        return [one.title for one in (await search(market, "puppy", "pets")).candidates]

    await load(market, "listings", tmp_path / "a.csv", LISTINGS.format("Dog bed"), platform="pets")
    await eventually(lambda: market.db.fetchval(EMBEDDED, "Dog bed"))
    assert await found() == ["Dog bed"]
    await load(
        market, "listings", tmp_path / "a.csv", LISTINGS.format("Oak stool"), platform="pets"
    )
    assert await found() == []


async def retitle_first(db, store):
    await db.execute(RETITLE)
    await store()


async def store_during_an_import(pool, store):
    async with pool.acquire() as db, db.transaction():
        await store_listings(db, [Listing(platform="pets", id="1", title="Oak stool")])
        storing = asyncio.create_task(store())
        await eventually(lambda: storing.done() or pool.fetchval(WAITING))
    await storing


@pytest.mark.parametrize("race", [retitle_first, store_during_an_import])
async def test_a_title_that_changes_while_it_is_embedded_does_not_keep_the_old_meaning(
    open_market,
    embeddings,  # noqa: F811
    tmp_path,
    monkeypatch,
    race,
):
    market = await open_market(embedding_model="scripted", embedding_base_url=embeddings.url)
    store = Indexer._store

    async def racing(self, texts, vectors):
        storing = partial(store, self, texts, vectors)
        await (race(market.db, storing) if "Dog bed" in texts.values() else storing())

    monkeypatch.setattr(Indexer, "_store", racing)
    await load(market, "listings", tmp_path / "a.csv", LISTINGS.format("Dog bed"), platform="pets")
    await eventually(lambda: market.db.fetchval(EMBEDDED, "Oak stool"))
    assert any("Oak stool" in request["input"] for request in embeddings.requests)


async def test_of_a_listing_that_a_file_repeats_the_last_counts(depot, tmp_path):
    text = LISTINGS.format("Steel kettle") + "1,Copper kettle,30,USD\n"
    report = await load(depot, "listings", tmp_path / "a.csv", text, platform="twice")
    titles = await depot.db.fetch(
        "SELECT title FROM market.listings WHERE platform = 'twice' ORDER BY id"
    )
    assert (report.imported, [title for (title,) in titles]) == (
        2,
        ["Copper kettle", "Steel kettle"],
    )
