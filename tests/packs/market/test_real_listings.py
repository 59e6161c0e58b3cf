"""Two scraped exports, asked about with no model."""

import asyncio
import re
from decimal import Decimal

import pytest

from deskhand.packs.market.pricing.rates import sample_rates
from tests.packs.market.conftest import load, result_of
from tests.support import SHARED

FILES = SHARED / "data/listings"
# A request, its budget, what a relevant title has, and what no title may have.
REQUESTS = [
    ("Earrings under $10, no plastic", 10, "earring", "plastic|acrylic|resin"),
    (
        "A women's handbag, not leather, at most 25 euros, shipped to Germany",
        25,
        "bag",
        r"leather|\bpu\b",
    ),
    ("cycling jersey for men, under 40 dollars, rated 4.5 or more", 40, "ciclismo", "(?!)"),
    (
        "I need cheap cushion covers for the living room, 25 bucks max, nothing red",
        25,
        "cushion|pillow",
        r"\bred\b",
    ),
    ("A phone case for under £12, not from Shein", 12, "case|funda|เคส", "shein"),
    ("想买一条项链送妈妈，预算100元以内，不要合金的", 100, "necklace", "alloy"),
    (
        "男士T恤，两百块以内，不要黑色",
        200,
        "kaos|t-?shirt|เสื้อ|camiseta|playera",
        "black|negr|hitam",
    ),
    ("有没有便宜点的发夹？50元以下，不要塑料", 50, "clip|hairpin", "plastic|acrylic|resin"),
    ("给孩子买个玩具，300元以内，寄到新加坡", 300, "toy|juguete", "(?!)"),
    ("圣诞节的装饰，预算一百五，不要纸的", 150, "christmas|navid", "paper"),
]


@pytest.mark.skipif(not FILES.is_dir(), reason="needs the shared listings")
async def test_real_exports_import_whole_and_answer_varied_requests(open_market, tmp_path):
    shop = await open_market()
    await shop.db.execute("DELETE FROM market.listings")
    rates = "".join(f"{rate.currency},{rate.usd}\n" for rate in sample_rates().values())
    await load(shop, "rates", tmp_path / "r.csv", f"currency,usd\n{rates}")
    for name in ("shein", "shopee"):
        report = await load(shop, "listings", FILES / f"{name}.csv", platform=name)
        assert (report.imported, report.problems, report.notes) == (1000, [], [])
    views = await asyncio.gather(*(shop.ask(request) for request, *_ in REQUESTS))
    for view, (request, budget, relevant, excluded) in zip(views, REQUESTS, strict=True):
        chosen = result_of(view, "shopping_summary")["candidates"]
        words = [f"{one['title']} {one['platform']}".lower() for one in chosen]
        assert any(re.search(relevant, one) for one in words), request
        assert not any(re.search(excluded, one) for one in words), request
        assert all(Decimal(one["total"]) <= budget for one in chosen), request
    assert "   - Variant: " in views[0].reply
