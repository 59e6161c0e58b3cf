import pytest

from deskhand.db import search as matching
from tests.web.support import served

SAID = {
    "maria": ("c1001", "Where is 88233?"),
    "wang": ("c1002", "你们可以礼品包装吗"),
    "phrase": ("c1003", "My Purple giraffes are 100% O'Brien's, see W70123"),
    "olga": ("olga@example.com", "Где моя ПОСЫЛКА, c1001?"),
}


@pytest.fixture(scope="module")
async def desk(servers):
    async with servers.shop() as shop, served(shop.client) as api:
        await shop.db.execute(
            """
            UPDATE store.customers SET name = 'María García Łødź-Weiß' WHERE customer_id = 'c1001';
            UPDATE store.customers SET name = '王小明' WHERE customer_id = 'c1002'
            """
        )
        for conversation, (customer, text) in SAID.items():
            await shop.ask(text, customer=customer, conversation=f"of-{conversation}")
        yield api.staff()


async def found(desk, path, **query):
    response = await desk.call("GET", path, params=query)
    assert response.status_code == 200, response.text
    return {one["conversation_id"].removeprefix("of-") for one in response.json()}


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("maria", {"maria"}),
        ("GARCIA mar", {"maria"}),
        ("lodz weiss", {"maria"}),
        ("ŁØDŹ weiß", {"maria"}),
        ("小明", {"wang"}),
        ("c1001", {"maria"}),
        ("C1001", {"maria", "olga"}),
        ("Olga@Example.com", {"olga"}),
        ("#88233", {"maria"}),
        ("8823", set()),
        ("70123", {"phrase"}),
        ("purple GIRAFFE", {"phrase"}),
        ("purple elephant", set()),
        ("礼品包装", {"wang"}),
        ("礼", {"wang"}),
        ("посылка", {"olga"}),
        ("o'brien", {"phrase"}),
        ("pur\0ple", {"phrase"}),
        ("%%", set()),
        ("__", set()),
        ("' | !:* \\", set()),
        (" ", set(SAID)),
    ],
)
async def test_runs_are_found_by_a_name_an_id_an_order_or_a_phrase(desk, text, expected):
    assert await found(desk, "/api/runs", about=text) == expected


async def test_words_too_common_to_list_find_the_same(desk, monkeypatch):
    monkeypatch.setattr(matching, "_MOST_LISTED", 1)
    assert await found(desk, "/api/runs", about="C1001") == {"maria", "olga"}
    assert await found(desk, "/api/runs", about="giraffe") == {"phrase"}


async def test_a_search_that_is_too_long_is_refused_with_the_limit(desk):
    assert "300 characters" in str(await desk.get(f"/api/runs?about={'a' * 301}", 422))


async def test_the_queue_finds_an_action_by_the_start_of_its_id_alone(open_shop):
    shop = await open_shop()
    [action] = (await shop.ask("Refund order 88231, it is broken", yes=True)).actions
    async with served(shop.client) as api:
        for text, count in [(action.id[:6], 1), (action.id[8:], 0), ("88231", 1)]:
            assert len((await api.staff().get(f"/api/queue?about={text}"))["items"]) == count
