"""A Shopify shop on loopback, with what its staff can do in the admin."""

import base64
import hmac
import json
import re
import uuid
from collections import Counter
from datetime import UTC, datetime, timedelta
from decimal import Decimal

from tests.packs.store.backends.loopback_shop import LoopbackShop
from tests.packs.store.backends.shopify.books import (
    ZERO,
    LineItem,
    Order,
    OrderTransaction,
    Refused,
    address,
    new_id,
    now,
    number_in,
)
from tests.packs.store.backends.shopify.execution import LARGEST_PAGE
from tests.packs.store.backends.shopify.schema import schema
from tests.packs.store.backends.shopify.server import CLIENT_ID, CLIENT_SECRET, Bucket, Server
from tests.support.loopback import Loopback

DOMAIN = "loopback-outfitters.myshopify.com"
SCOPES = {
    "write_orders",
    "read_all_orders",
    "write_returns",
    "write_customers",
    "read_products",
    "read_locations",
    "read_legal_policies",
}
_HOME = {
    "address1": "1 Main Street",
    "city": "Denver",
    "provinceCode": "CO",
    "zip": "80202",
    "countryCode": "US",
    "phone": "+13035550100",
}
_PARCELS = {"delivered": "DELIVERED", "shipped": "IN_TRANSIT", "untracked": "FULFILLED"}


class ShopifyShop(LoopbackShop):
    """Its bucket is by default that of Shopify Plus. The standard plan's is 2,000, refilled at 100."""

    def __init__(self, bucket_size=20_000, refill_rate=1000, currency="USD"):
        super().__init__()
        self.bucket, self.currency = Bucket(bucket_size, refill_rate), currency
        self.throttles_with_429 = False
        self.scopes = set(SCOPES)
        self.token_seconds = 86_399
        self.page_size = LARGEST_PAGE  # a smaller one makes a short list take several pages
        self.refund_status = "SUCCESS"  # of each new refund's transactions
        self.refusal = None  # a message with which every mutation is refused
        self.holds_jobs = False  # a cancellation's job waits for `finish_jobs`
        self.job_error = None
        self.answers = {}  # for an operation's name, responses to give in place of its next ones

        self.calls, self.times_throttled = [], 0
        self.tokens, self.keys, self.jobs, self.subscriptions = set(), {}, [], []
        self.customers, self.orders, self.products, self.variants, self.policies = (
            {},
            {},
            {},
            {},
            [],
        )
        self._product_numbers = {}

    async def start(self):
        schema()
        self._loopback = Loopback(*Server(self).routes, middlewares=self.middlewares)
        self.url = (await self._loopback.start()).url
        return self

    async def stop(self):
        await self._loopback.stop()

    @property
    def environment(self):
        return {
            "SHOPIFY_SHOP": DOMAIN,
            "SHOPIFY_CLIENT_ID": CLIENT_ID,
            "SHOPIFY_CLIENT_SECRET": CLIENT_SECRET,
            "SHOPIFY_URL": self.url,
        }

    def add_customer(self, email, name="A Customer"):
        first, _, last = name.rpartition(" ")
        customer = self.customers[email.lower()] = {
            "id": new_id("Customer"),
            "firstName": first,
            "lastName": last,
            "defaultEmailAddress": {"emailAddress": email},
            "defaultPhoneNumber": None,
            "addressesV2": [],
        }
        self.add_address(customer, _HOME | {"firstName": first, "lastName": last}, is_default=True)
        return str(number_in(customer["id"]))

    def add_address(self, customer, given, *, is_default):
        new = address(given)
        if any(all(old[part] == new[part] for part in given) for old in customer["addressesV2"]):
            raise Refused("Address already exists")
        customer["addressesV2"].append(new)
        if is_default:
            customer["defaultAddress"] = new

    def add_product(self, name, variants, category="", is_published=True):
        number = self._product_numbers.setdefault(name, number_in(new_id("Product")))
        old = self.products.get(number, {"variants": []})["variants"]
        ids = {variant["sku"]: variant["id"] for variant in old}
        listed = [
            self._variant(variant, ids.pop(variant.sku or None, None)) for variant in variants
        ]
        self.products[number] = {
            "id": f"gid://shopify/Product/{number}",
            "handle": re.sub(r"\W+", "-", name.lower()).strip("-"),
            "title": name,
            "productType": category,
            "vendor": "Loopback Outfitters",
            "descriptionHtml": "",
            "status": "ACTIVE" if is_published else "DRAFT",
            "publishedAt": now() if is_published else None,
            "hasOnlyDefaultVariant": not any(variant.options for variant in variants),
            "variants": listed,
        }
        return self.products[number]["id"]

    def _variant(self, variant, known_id):
        options = variant.options or {"Title": "Default Title"}
        self.variants[variant.sku] = {
            "id": known_id or new_id("ProductVariant"),
            "sku": variant.sku or None,
            "price": f"{Decimal(variant.price):.2f}",
            "selectedOptions": [{"name": name, "value": value} for name, value in options.items()],
            "inventoryQuantity": variant.stock or 0,
            "inventoryPolicy": "DENY",
            "inventoryItem": {"tracked": variant.stock is not None},
        }
        return self.variants[variant.sku]

    def remove_product(self, name):
        for variant in self.products.pop(self._product_numbers.pop(name))["variants"]:
            self.variants.pop(variant["sku"], None)

    def add_policy_page(self, title, html):
        """One of the same title is replaced."""
        url = f"https://{DOMAIN}/policies/{title.lower().replace(' ', '-')}"
        self.policies = [page for page in self.policies if page["url"] != url]
        self.policies.append({"url": url, "title": title, "body": html})
        return url

    def add_order(
        self,
        email,
        items,
        status="delivered",
        shipping="0",
        tracking_no=None,
        days_ago=3,
        *,
        shipping_tax="0",
        taxes_included=False,
        currency=None,
        payments=None,
        name=None,
    ):
        """`payments` has an amount for each gateway. "untracked" is sent, with no word from a carrier."""
        at = (datetime.now(UTC) - timedelta(days=days_ago)).strftime("%Y-%m-%dT%H:%M:%SZ")
        customer = self.customers.get(email.lower())
        guest = address(_HOME | {"firstName": "A", "lastName": "Guest"})
        order = Order(
            name=name or f"#{1001 + len(self.orders)}",
            email=email,
            customer=customer,
            processed_at=at,
            shipping_address=customer["defaultAddress"] if customer else guest,
            presentment_currency_code=currency or self.currency,
            taxes_included=taxes_included,
            shipping=Decimal(shipping),
            shipping_tax=Decimal(shipping_tax),
        )
        for item in items:
            price, discount, tax = map(Decimal, (item.price, item.discount, item.tax))
            variant, count = self.variants.get(item.sku), item.quantity
            order.line_items.append(
                LineItem(
                    order, item.sku or None, item.name, price, count, discount, tax, variant, count
                )
            )
        for gateway, amount in (
            {"shopify_payments": order.total} if payments is None else payments
        ).items():
            order.transactions.append(OrderTransaction(order, "SALE", Decimal(amount), gateway))
        self.orders[order.name] = order
        if status in _PARCELS:
            order.send(
                {line: line.quantity for line in order.line_items},
                at,
                _PARCELS[status],
                tracking_no,
            )
        if status == "cancelled":
            self.cancel_by_hand(order.name)
        return order.name

    def order(self, number):
        return self.orders.get(number) or self.orders[f"#{number}"]

    def refund_by_hand(self, number, units=None, amount=None):
        order = self.order(number)
        lines = order.units(units or {})
        order.refund(lines, order.shares(order.worth(lines) if amount is None else Decimal(amount)))

    def cancel_by_hand(self, number):
        order = self.order(number)
        order.refund(
            {line: line.current_quantity() for line in order.line_items}, order.shares(order.total)
        )
        order.cancelled_at, order.cancellation = now(), {"staffNote": None}

    def edit_out(self, number, units):
        order = self.order(number)
        order.refund(order.units(units), [])
        order.edited = True

    def settle_refunds(self, number, status="SUCCESS"):
        """The gateway has finished with those that were pending."""
        for each in self.order(number).transactions:
            if each.status == "PENDING":
                each.status = status

    def finish_jobs(self):
        for job in self.jobs:
            job.finish()

    def open_returns(self, number):
        """For each return that is open, a count for each SKU."""
        return [
            dict(
                sum((Counter({e.line.sku: e.quantity}) for e in each.return_line_items), Counter())
            )
            for each in self.order(number).all_returns
            if each.status == "OPEN"
        ]

    def receive_return(self, number, units=None):
        """Of the oldest return that awaits goods, restock so many of each SKU. The rest are missing."""
        awaited = (each for each in self.order(number).all_returns if each.status == "OPEN")
        found = next(each for each in awaited if not each.return_line_items[0].dispositions)
        left = Counter(units)
        for each in found.return_line_items:
            count = each.quantity if units is None else min(each.quantity, left[each.line.sku])
            left[each.line.sku] -= count
            fates = {"RESTOCKED": count, "MISSING": each.quantity - count}
            each.dispositions += [{"type": fate, "quantity": n} for fate, n in fates.items() if n]

    def paid_back(self, number):
        sums = (
            sum(
                (
                    t.amount
                    for t in refund.transactions
                    if t.status == "SUCCESS" and not t.manual_payment_gateway()
                ),
                ZERO,
            )
            for refund in self.order(number).refunds
        )
        return [amount for amount in sums if amount]

    def is_cancelled(self, number):
        return bool(self.order(number).cancelled_at)

    def street_of(self, number):
        return self.order(number).shipping_address["address1"]

    def webhook(self, *, product=None, order=None):
        if order:
            return self.signed(
                "orders/updated", {"id": number_in(self.order(order).id), "updated_at": now()}
            )
        is_there = number_in(product) in self.products
        return self.signed(
            f"products/{'update' if is_there else 'delete'}", {"id": number_in(product)}
        )

    def signed(self, topic, payload):
        body = json.dumps(payload).encode()
        headers = {
            "content-type": "application/json",
            "x-shopify-topic": topic,
            "x-shopify-shop-domain": DOMAIN,
            "x-shopify-webhook-id": str(uuid.uuid4()),
            "x-shopify-triggered-at": now(),
            "x-shopify-hmac-sha256": base64.b64encode(
                hmac.digest(CLIENT_SECRET.encode(), body, "sha256")
            ).decode(),
        }
        return headers, body
