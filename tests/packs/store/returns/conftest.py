from dataclasses import dataclass, field
from datetime import UTC, datetime, timedelta
from itertools import count

import pytest

from tests.packs.store.importers.conftest import (
    OwnShop,
    own_shop,  # noqa: F401
)
from tests.packs.store.importers.test_what_was_paid import csv_of

JACKETS = """sku,product_id,name,category,price,currency,colour
red,jacket,Jacket,Coats,80,USD,red
blue,jacket,Jacket,Coats,80,USD,blue
grey,jacket,Jacket,Coats,50,USD,grey
gold,jacket,Jacket,Coats,100,USD,gold
"""
_NUMBERS = count(1000)


def days_ago(days):
    return (datetime.now(UTC) - timedelta(days=days)).isoformat(timespec="seconds")


def line(sku, price, **more):
    return {"sku": sku, "name": sku.title(), "unit_price": price, **more}


def policy_text(returns="", more=""):
    """Nothing waits for goods or staff, unless `returns` says when to refund."""
    when = "" if "refund_when" in returns else 'refund_when = "approved"'
    return f'[returns]\n{when}\n{returns}\n[writes]\ncarried_out_by = "deskhand"\n{more}\n'


@dataclass
class Buyer:
    """A customer of an imported shop, with no past. Writes go to their latest order."""

    shop: OwnShop
    id: str = field(default_factory=lambda: f"buyer{next(_NUMBERS)}")
    number: str = ""

    def under(self, returns="", more=""):
        self.shop.client.settings.policy.write_text(policy_text(returns, more), "utf-8")

    async def buys(self, *lines, **figures):
        self.number = str(next(_NUMBERS))
        await self.is_listed_with(*lines, **figures)
        return self.number

    async def is_listed_with(self, *lines, **figures):
        order = {"order_id": self.number, "customer_id": self.id, "status": "delivered"}
        order |= {"delivered_at": days_ago(0), "currency": "USD", "quantity": 1, **figures}
        report = await self.shop.load("orders", csv_of([order | one for one in lines]))
        assert report.problems == []

    def step(self, tool, *skus, id="write", **args):
        return {"id": id, "tool": tool, "args": {"order_id": self.number, "skus": skus, **args}}

    async def asks(self, tool, *skus, yes=False, **args):
        step = self.step(tool, *skus, **args)
        return await self.shop.ask([step], customer=self.id, yes=yes, conversation=self.id)

    async def agrees(self, tool, *skus, **args):
        """The action's state, its rule and its amount, once it has stopped moving."""
        return outcome(await self.asks(tool, *skus, yes=True, **args))


def outcome(view):
    action = view.actions[0]
    return action.state, action.verdict["rule"], str(action.to_customer)


@pytest.fixture(scope="session")
async def jacket_shop(own_shop, tmp_path_factory):  # noqa: F811
    policy = tmp_path_factory.mktemp("policy") / "policy.toml"
    policy.write_text(policy_text(), "utf-8")
    async with own_shop(policy=policy) as shop:
        await shop.load("products", JACKETS)
        yield shop


@pytest.fixture
def buyer(jacket_shop):
    new = Buyer(jacket_shop)
    new.under()
    return new


@pytest.fixture
def with_policy(open_shop, tmp_path):
    async def opened(text="", **settings):
        path = tmp_path / "policy.toml"
        path.write_text(f"{text}\n[limits]\nCNY = 5000\n", encoding="utf-8")
        return await open_shop(policy=path, **settings)

    opened.path = tmp_path / "policy.toml"
    return opened
