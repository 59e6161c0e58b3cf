"""Real rates, fetched from a scripted source, and samples that stay with the demo."""

import json
from dataclasses import replace
from datetime import UTC, datetime, timedelta
from decimal import Decimal as D

import pytest
from aiohttp import web

from deskhand import Unavailable
from deskhand.ops.daily import schedule_jobs
from deskhand.packs.market import PACK
from deskhand.packs.market.pricing.rates import current_rates
from deskhand.packs.market.pricing.refresh import check_prices, rates_in, refresh_rates, wants_rates
from tests.packs.market.conftest import load
from tests.support import eventually
from tests.support.loopback import Loopback

NOW = datetime.now(UTC)
MUGS = "title,price,currency,url\nClay cup,180,MXN,https://shop.example/a(1)\n"


def table(age=0, **rates):
    made = int((NOW - timedelta(days=age)).timestamp())
    return {"result": "success", "time_last_update_unix": made, "base_code": "USD", "rates": rates}


@pytest.mark.parametrize(
    ("answer", "complaint"),
    [
        ({"result": "error", "error-type": "quota-reached"}, "no dated table"),
        (table(MXN=0), "no dated table"),
        (table(USD=1), "ties no currency"),
        (table(8, MXN=20), "are dated"),
        (table(-3, MXN=20), "are dated"),
    ],
)
def test_a_bad_or_stale_answer_is_refused(answer, complaint):
    with pytest.raises(Unavailable, match=complaint):
        rates_in(json.dumps(answer).encode(), "source", NOW)


async def test_real_listings_get_real_rates_and_no_made_up_tariff(open_market, tmp_path):
    answers = [table(USD=1, MXN=20, EUR=0.8, CLP=900), 429, table(MXN=2000, EUR=0.5)]

    async def latest(request):
        answer = answers.pop(0)
        return web.Response(status=answer) if answer == 429 else web.json_response(answer)

    source = await Loopback(web.get("/latest", latest)).start()
    shop = await open_market(market_rates_url=f"{source.url}/latest")
    ctx = shop.client.registry["market"].context(shop.db)
    assert not await wants_rates(ctx)

    await load(shop, "listings", tmp_path / "l.csv", MUGS, platform="real")
    assert [*await current_rates(shop.db)] == ["USD"]
    await shop.client.load_demo()
    assert "no exchange rate for EUR" in (await shop.ask("a cup under 8 euros")).reply
    asked = await shop.ask("a cup under 500 pesos")
    assert "In PHP" in [choice.label for choice in asked.choices]
    chosen = await shop.ask("In PHP", conversation=asked.conversation_id)
    assert "no exchange rate for PHP" in chosen.reply

    await schedule_jobs(shop.client)
    await eventually(lambda: shop.db.fetchval("SELECT succeeded_at FROM market.refresh"))
    view = await shop.ask("a cup from real, under 8 euros")
    assert "at most €8 before shipping and duty" in view.reply
    assert "**€7.20** before shipping and duty. Listed at MX$180." in view.reply
    assert "(https://shop.example/a%281%29)" in view.reply
    assert "127.0.0.1, dated" in view.reply
    assert "landed" not in {*view.reply.split(), *(fact.field for fact in view.facts)}

    await refresh_rates(ctx)  # too soon to ask again
    tomorrow = replace(ctx, now=NOW + timedelta(days=1))
    with pytest.raises(Unavailable):
        await refresh_rates(tomorrow)
    assert "HTTP 429" in (await check_prices(ctx, []))[0].detail
    await refresh_rates(tomorrow)
    rates = await current_rates(shop.db)
    assert (rates["MXN"].usd, rates["EUR"].usd) == (D("0.05"), 2)
    assert "MXN differ too much" in (await check_prices(ctx, []))[0].detail
    abroad = replace(ctx, settings=ctx.settings.model_copy(update={"market_destination": "KE"}))
    assert "KES" in (await check_prices(abroad, []))[0].detail
    await source.stop()


@pytest.mark.parametrize(("ids", "has_samples"), [(["demo-1"], True), (["demo-1", "7"], False)])
async def test_an_earlier_home_keeps_its_samples_only_for_the_demo(depot, ids, has_samples):
    first, second = (path.read_text() for path in sorted(PACK.folder.glob("migrations/*"))[:2])
    async with depot.db.acquire() as db:
        await db.execute(f"BEGIN; DROP SCHEMA market CASCADE; {first}")
        await db.execute(
            """
            INSERT INTO market.listings
                (family, in_stock, terms, platform, listing_id, variant, title, kinds, traits, hints)
            SELECT 1, true, '', id, id, '', '', '{}', '{}', '{}' FROM unnest($1::text[]) id
            """,
            ids,
        )
        await db.execute("INSERT INTO market.platforms SELECT platform, 1 FROM market.listings")
        await db.execute("UPDATE market.rates SET source = 'bank' WHERE currency = 'GBP'")
        await db.execute(second)
        kept = await current_rates(db)
        await db.execute("ROLLBACK")
    assert ("EUR" in kept, {"USD", "GBP"} <= kept.keys()) == (has_samples, True)
