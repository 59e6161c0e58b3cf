"""The loopback shop's routes."""

from decimal import Decimal

from aiohttp import web

from tests.packs.store.backends.woocommerce.auth import authenticate
from tests.packs.store.backends.woocommerce.orders import Line, Refund, to_places
from tests.packs.store.backends.woocommerce.wordpress import (
    WpError,
    answer,
    html,
    invalid,
    no_route,
    paged,
)


class Api:
    def __init__(self, shop):
        self.shop = shop

    def application(self):
        wc, wp = (f"{self.shop.folder}/wp-json/{name}" for name in ("wc/v3", "wp/v2"))
        one = r"{id:\d+}"
        app = web.Application(middlewares=[*self.shop.middlewares, self.front])
        app.add_routes(
            [
                web.get(f"{wc}/orders", self.orders),
                web.get(f"{wc}/orders/{one}", self.order),
                web.put(f"{wc}/orders/{one}", self.update_order),
                web.get(f"{wc}/orders/{one}/refunds", self.refunds),
                web.post(f"{wc}/orders/{one}/refunds", self.create_refund),
                web.get(f"{wc}/customers", self.customers),
                web.get(f"{wc}/customers/{one}", self.customer),
                web.put(f"{wc}/customers/{one}", self.customer),
                web.get(f"{wc}/products", self.products),
                web.get(f"{wc}/products/{one}", self.product),
                web.get(f"{wc}/products/{one}/variations", self.variations),
                web.get(f"{wc}/payment_gateways", self.gateways),
                web.get(f"{wc}/taxes", self.taxes),
                web.get(f"{wc}/data/currencies/current", self.currency),
                web.get(f"{wc}/settings/advanced/woocommerce_terms_page_id", self.terms_page),
                web.get(f"{wc}/webhooks", self.webhooks),
                web.post(f"{wc}/webhooks", self.save_webhook),
                web.put(f"{wc}/webhooks/{one}", self.save_webhook),
                web.get(f"{wp}/pages", self.pages),
                web.get(f"{wp}/pages/{one}", self.page),
            ]
        )
        return app

    @web.middleware
    async def front(self, request, handler):
        shop = self.shop
        shop.calls[request.method] += 1
        if (response := await shop.intercept(request)) is not None:
            return response
        if shop.is_down:
            return html(503, "Briefly unavailable for scheduled maintenance.")
        if not request.path.startswith(f"{shop.folder}/wp-json/"):
            return html(404, "That page cannot be found.")
        try:
            if request.match_info.http_exception:
                raise no_route()
            if "/wp-json/wc/" in request.path:
                authenticate(shop, request)
            elif "Authorization" in request.headers:
                raise WpError(401, "invalid_username", "Unknown username.")
            if request.method == "GET":
                return await handler(request)
            return await self._write(request, handler)
        except WpError as error:
            return error.response()

    async def _write(self, request, handler):
        shop = self.shop
        await request.read()
        if shop.requests_to_lose:
            shop.requests_to_lose -= 1
            return _dropped(request)
        response = await handler(request)
        shop.was_written.set()
        if shop.holds_replies:
            await shop.stopping.wait()
            return _dropped(request)
        if shop.replies_to_lose:
            shop.replies_to_lose -= 1
            return _dropped(request)
        return response

    async def orders(self, request):
        query = request.query
        if not query.get("customer", "0").isdecimal():
            raise invalid("customer")
        found = [
            order
            for order in self.shop.orders.values()
            if order.status != "trash"
            if order.customer_id == int(query.get("customer", order.customer_id))
            if order.mentions(query.get("search", ""))
        ]
        found.sort(key=lambda order: (order.created_at.replace(microsecond=0), order.id))
        return paged(request, found, lambda order: self._order_json(request, order))

    async def order(self, request):
        return answer(request, self._order_json(request, self._order(request, 404)))

    async def update_order(self, request):
        order, body = self._order(request, 400), await request.json()
        if "shipping" in body:
            before = self.shop.tax_rate_at(order.shipping)
            order.shipping |= body["shipping"]
            if (rate := self.shop.tax_rate_at(order.shipping)) != before:
                for line in order.charges:
                    line.tax = to_places(line.total * rate / 100, order.decimals)
        order.status = body.get("status", order.status)
        if order.status == "refunded" and order.left:  # a record, for which nothing is paid
            order.refunds.append(Refund(self.shop.next_id(), order.left, "Order fully refunded."))
        return answer(request, self._order_json(request, order))

    async def refunds(self, request):
        order = self._order(request, 404, "woocommerce_rest_invalid_order_id")
        return paged(request, order.refunds, lambda one: one.as_json(order, self._places(request)))

    async def create_refund(self, request):
        order = self._order(request, 404, "woocommerce_rest_invalid_order_id")
        body = await request.json()
        if not isinstance(body["amount"], str):
            raise invalid("amount")
        amount = Decimal(body["amount"])
        if amount > order.left:
            raise _cannot_refund("Invalid refund amount.")
        lines = [_refunded_line(line) for line in body.get("line_items", [])]
        refund = Refund(self.shop.next_id(), amount, body.get("reason", ""), lines)
        order.refunds.append(refund)
        if body.get("api_refund", True):
            try:
                await self._pay(order, refund)
            except WpError:
                order.refunds.remove(refund)
                raise
        refund.restocked = body.get("api_restock", True)
        if not order.left:
            order.status = "refunded"
        return answer(request, refund.as_json(order, self._places(request)), 201)

    async def _pay(self, order, refund):
        shop = self.shop
        if order.gateway not in shop.gateways:
            raise _cannot_refund("The payment gateway for this order does not exist.")
        if "refunds" not in shop.gateways[order.gateway]["method_supports"]:
            raise _cannot_refund(
                "The payment gateway for this order does not support automatic refunds."
            )
        await shop.at_gateway()
        if shop.gateway_fault == "declines":
            raise _cannot_refund("The charge has been disputed.")
        if shop.gateway_fault == "is skipped":
            return
        order.paid_back.append(refund.amount)
        if shop.gateway_fault == "pays and times out":
            raise _cannot_refund("cURL error 28: Operation timed out")
        refund.refunded_payment = True

    async def customers(self, request):
        email, role = request.query.get("email"), request.query.get("role", "customer")
        if email is not None and (" " in email or "." not in email.partition("@")[2]):
            raise invalid("email")
        found = [
            customer
            for customer in self.shop.customers.values()
            if role in ("all", customer["role"])
            if email is None or customer["email"].lower() == email.lower()
        ]
        return paged(request, found)

    async def customer(self, request):
        if not (customer := self.shop.customers.get(_id(request))):
            raise WpError(404, "wc_user_invalid_id", "Invalid user ID.")
        if request.method == "PUT":
            customer["shipping"] |= (await request.json())["shipping"]
        return answer(request, customer)

    async def products(self, request):
        listed = [one for one in self.shop.products.values() if one["status"] != "trash"]
        return paged(request, listed)

    async def product(self, request):
        if not (product := self.shop.find_product(_id(request))):
            raise WpError(404, "woocommerce_rest_product_invalid_id", "Invalid ID.")
        return answer(request, product)

    async def variations(self, request):
        return paged(request, self.shop.variations.get(_id(request), []))

    async def gateways(self, request):
        return answer(request, [{"id": name, **one} for name, one in self.shop.gateways.items()])

    async def taxes(self, request):
        anywhere = dict.fromkeys(("country", "state", "postcode", "city"), "")
        rates = enumerate(self.shop.tax_rates, 1)
        return paged(request, [{"id": n} | anywhere | rate for n, rate in rates])

    async def currency(self, request):
        return answer(request, {"code": self.shop.currency})

    async def terms_page(self, request):
        return answer(request, {"value": str(self.shop.terms_page_id or "")})

    async def webhooks(self, request):
        return paged(request, self.shop.webhooks.values(), _without_secret)

    async def save_webhook(self, request):
        number = _id(request) if request.method == "PUT" else self.shop.next_id()
        webhook = self.shop.webhooks.setdefault(number, {"id": number})
        webhook |= await request.json()
        return answer(request, _without_secret(webhook), 200 if request.method == "PUT" else 201)

    async def pages(self, request):
        return paged(request, self.shop.pages.values(), self._page_json)

    async def page(self, request):
        return answer(request, self._page_json(self.shop.pages[_id(request)]))

    def _page_json(self, page):
        return page | {"link": f"{self.shop.url}/{page['slug']}/"}

    def _order(self, request, status, code="woocommerce_rest_shop_order_invalid_id"):
        if not (order := self.shop.orders.get(_id(request))):
            raise WpError(status, code, "Invalid ID.")
        return order

    def _order_json(self, request, order):
        return self.shop.order_json(order, self._places(request))

    def _places(self, request):
        return int(request.query.get("dp", self.shop.decimals))


def _id(request):
    return int(request.match_info["id"])


def _dropped(request):
    if request.transport:
        request.transport.abort()
    return web.Response()


def _refunded_line(line):
    """WooCommerce does not check that so many units are left."""
    tax = sum(Decimal(one["refund_total"]) for one in line.get("refund_tax", []))
    return Line(line["id"], -Decimal(line["refund_total"]), -tax, quantity=-line.get("quantity", 0))


def _cannot_refund(message):
    return WpError(500, "woocommerce_rest_cannot_create_order_refund", message)


def _without_secret(webhook):
    return {name: value for name, value in webhook.items() if name != "secret"}
