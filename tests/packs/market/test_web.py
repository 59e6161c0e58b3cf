import asyncio

import pytest
from pydantic import SecretStr

from deskhand import Unavailable
from deskhand.packs.market.tavily import Tavily
from tests.packs.market.conftest import ran, result_of
from tests.support.model import HANG

QUESTION = "What is the duty-free allowance in Japan?"


async def test_the_web_is_for_a_question_or_an_empty_search_and_not_beside_candidates(
    open_market, tavily
):
    shop = await open_market(**tavily.settings)
    tavily.faults = [503]
    view = await shop.ask(QUESTION)
    assert ran(view) == ["web_search", "chat_fallback"]
    assert (
        r"[Allowances \[2\]](https://example.org/a_%28b%29): “Travellers may bring in 3 bottles."
        in view.reply
    )
    assert len(view.reply) < 800
    assert tavily.requests == [{"query": QUESTION, "search_depth": "basic", "max_results": 3}] * 2

    empty = await shop.ask("I need a theremin from qinghe")
    assert "found nothing by those words" in empty.reply
    assert "example.org" in empty.reply

    tavily.requests.clear()
    await shop.ask("a mug from qinghe")
    forced = await shop.ask(
        [
            {"id": "s", "tool": "item_search", "args": {"platform": "qinghe", "query": "mug"}},
            {"id": "w", "tool": "web_search", "args": {"query": "mug"}, "depends_on": ["s"]},
        ]
    )
    assert forced.steps[1].error.startswith("refused")
    assert tavily.requests == []


async def test_with_no_key_nothing_is_sent(open_market, tavily):
    view = await (await open_market(tavily_url=tavily.url)).ask(QUESTION)
    assert (result_of(view, "web_search"), tavily.requests) == (
        {"results": [], "note": "no_key"},
        [],
    )
    assert "not set up" in view.reply


@pytest.mark.parametrize("fault", [429, 500, HANG, "<html>"])
async def test_passing_trouble_is_retried_until_the_breaker_opens_and_it_closes_again(
    tavily, fault
):
    client, tavily.faults = Tavily(tavily.url, SecretStr("tvly-test"), cooldown=60), [fault] * 3
    timeout = 0.3 if fault is HANG else 30
    for _ in range(2):
        with pytest.raises(Unavailable):
            await client.search("q", timeout)
    client.cooldown = 0.2
    assert [await client.search("q", timeout), await client.search("q", 30)] == [None, None]
    tavily.faults.clear()
    await asyncio.sleep(0.2)
    assert await client.search("q" * 900, 30)


@pytest.mark.parametrize(("status", "calls"), [(401, 1), (432, 1), (433, 1), (400, 2)])
async def test_a_refusal_is_not_retried_and_one_of_the_account_opens_the_breaker(
    tavily, status, calls
):
    client, tavily.faults = Tavily(tavily.url, SecretStr("tvly-test"), cooldown=60), [status] * 2
    assert [await client.search("q", 30) for _ in range(2)] == [None, None]
    assert len(tavily.requests) == calls
