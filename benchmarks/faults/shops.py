"""The tests' Shopify and WooCommerce shops, behind a door that fails before and after they pay."""

import re
import time
from collections import Counter
from decimal import Decimal

from aiohttp import web

from benchmarks.faults.model import ORDER
from tests.packs.store.backends.loopback_shop import Item, Variant
from tests.packs.store.backends.shopify.shop import ShopifyShop
from tests.packs.store.backends.woocommerce.shop import WooShop

CHEAP, DEAR = Item("AIRX", "AirX", "39.00"), Item("BANDPRO", "BandPro", "899.00")

# Deskhand waits up to 25 s for a shop, so a hang is the rarest trouble.
_SILENCES = ("error", "error", "error", "drop", "drop", "drop", "hang")
_ANY_TROUBLE = (*_SILENCES, "rubbish", "rubbish", "rubbish")


class LiveShop:
    def __init__(self, admin, troubles):
        self.admin = admin
        self.first_asked = {}  # when it was first asked to pay for each delivered order
        self.asked_again = Counter()  # to pay what it had paid, with no key to tell it so
        self.prices = {}
        self._troubles = troubles
        self._numbers = {}  # by the shop's own id
        self._delivered = set()
        self._till = []

    async def __aenter__(self):
        for item in (CHEAP, DEAR):
            self.admin.add_product(item.name, [Variant(item.sku, item.price)], "Headphones")
        self.admin.middlewares.append(self._door)
        await self.admin.start()
        return self

    async def __aexit__(self, *failure):
        await self.admin.stop()

    def sell(self, order, email, status, *, is_dear, for_cash):
        self.admin.add_customer(email)
        item = DEAR if is_dear else CHEAP
        parcel = None if status == "pending" else f"T{order}"
        terms = self._terms(order, item, for_cash)
        self.admin.add_order(email, [item], status, tracking_no=parcel, **terms)
        self._numbers[str(self.admin.order(order).id).rpartition("/")[2]] = order
        self.prices[order] = Decimal(item.price)
        if status == "delivered":
            self._delivered.add(order)

    def pay_from_the_till(self, order, amount):
        self._till.append((order, amount))

    @property
    def payouts(self):
        orders = self._numbers.values()
        return [(one, paid) for one in orders for paid in self.admin.paid_back(one)] + self._till

    @property
    def cancelled(self):
        return set(filter(self.admin.is_cancelled, self._numbers.values()))

    @web.middleware
    async def _door(self, request, handler):
        call = f"{request.method} {request.path_qs} {await request.text()}"
        order, bad_answer = self._order_in(call), self._troubles.bad_answer
        if not self._pays(call):
            bad = await bad_answer(request, "shop", order, 0.04, _ANY_TROUBLE)
            return await handler(request) if bad is None else bad
        if order in self._delivered:
            self.first_asked.setdefault(order, time.monotonic())
        if not self.takes_keys and self.admin.paid_back(order):
            self.asked_again[order] += 1
        bad = await bad_answer(request, "shop, before paying", order, 0.1, _SILENCES)
        if bad is not None:
            return bad
        answer = await handler(request)
        bad = await bad_answer(request, "shop, after paying", order, 0.4, _ANY_TROUBLE)
        return answer if bad is None else bad

    def _order_in(self, call):
        if own_id := re.search(r"[Oo]rders?/(\d+)", call):
            return self._numbers.get(own_id[1])
        return next(iter(ORDER.findall(call)), None)


class Shopify(LiveShop):
    takes_keys = True

    def __init__(self, troubles):
        super().__init__(ShopifyShop(refill_rate=10_000), troubles)  # a day's trade in minutes

    def _terms(self, order, item, for_cash):
        return {
            "name": f"#{order}",
            "payments": {"cash_on_delivery": item.price} if for_cash else None,
        }

    def _pays(self, call):
        return bool(re.search("mutation (CreateRefund|CancelOrder)", call))


class WooCommerce(LiveShop):
    takes_keys = False

    def __init__(self, troubles):
        super().__init__(WooShop(), troubles)

    def _terms(self, order, item, for_cash):
        self.admin.numbering = lambda _: order
        return {"gateway": "cod" if for_cash else "stripe"}

    def _pays(self, call):
        return bool(re.match(r"POST \S+/refunds", call))


SHOPS = {"shopify": Shopify, "woocommerce": WooCommerce}
