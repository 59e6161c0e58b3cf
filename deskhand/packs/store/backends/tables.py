"""Orders in Deskhand's own tables: the demo's, and those that were imported from files."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from decimal import Decimal
from typing import Any

from deskhand import (
    Context,
    InvalidInput,
    NoAnswer,
    NotFound,
    Result,
    Unavailable,
    Verdict,
    Write,
    WriteTool,
)
from deskhand.packs.store.backends import staff
from deskhand.packs.store.backends.interface import Backend, no_such_order
from deskhand.packs.store.backends.profiles import stored_profile
from deskhand.packs.store.policy.figures import policy_for
from deskhand.packs.store.policy.rules import arrival
from deskhand.packs.store.products.catalogue import name_in
from deskhand.packs.store.records.customer import Customer
from deskhand.packs.store.records.effects import against_payment, lines_in, skus_in
from deskhand.packs.store.records.order import Line, Order, as_owner
from deskhand.packs.store.records.parcel import Parcel, Unscanned
from deskhand.packs.store.records.pricing import ZERO
from deskhand.sdk.money import exact

_CARRIERS = {
    "staff": "staff, from a task in the inbox",
    "deskhand": "Deskhand, whose books are the shop's record",
    None: "staff, from a task in the inbox (for the demo's orders, Deskhand)",
}
# Only the demo's orders were never in a file. A profile goes by its customer's orders.
_IS_DEMO = """
    SELECT bool_and(fingerprint IS NULL) FROM store.orders
    WHERE customer_id = $1 AND ($2 = 'customer:' || customer_id OR $2 = 'order:' || order_id)
"""
_IS_A_LIVE_SHOPS = """
    SELECT EXISTS (SELECT FROM store.shop_products)
       AND NOT EXISTS (SELECT FROM store.orders WHERE fingerprint IS NOT NULL)
"""
_STOCK = "SELECT sku, stock FROM store.products WHERE sku = ANY($1) AND stock IS NOT NULL"


class Tables(Backend):
    is_remote = False

    async def order(self, ctx: Context, number: str) -> Order:
        """Also by its tracking number."""
        order = await ctx.db.fetchrow(
            """
            SELECT * FROM store.orders
            WHERE customer_id = $1
              AND (upper(ltrim(order_id, '#')) = upper(ltrim($2, '#')) OR upper(tracking_no) = upper($2))
            ORDER BY upper(tracking_no) IS NOT DISTINCT FROM upper($2), order_id LIMIT 1
            """,
            as_owner(ctx.customer_id),
            number,
        )
        if order is None:
            await _refuse_for_a_live_shop(ctx)
            raise no_such_order(ctx, number)
        if order["status"] == "syncing":
            raise NoAnswer("order.syncing", order=order["order_id"])
        [whole] = await _with_lines(ctx, [order])
        return whole

    async def orders(self, ctx: Context, most: int | None) -> list[Order]:
        rows = await ctx.db.fetch(
            """
            SELECT * FROM store.orders WHERE customer_id = $1
            ORDER BY ordered_at DESC NULLS LAST, order_id DESC LIMIT $2
            """,
            as_owner(ctx.customer_id),
            most,
        )
        if not rows:
            await _refuse_for_a_live_shop(ctx)
        return await _with_lines(ctx, rows) if rows else []

    async def parcel(self, ctx: Context, tracking_no: str) -> Parcel:
        row = await ctx.db.fetchrow(
            """
            SELECT o.order_id, p.* FROM store.orders o LEFT JOIN store.parcels p USING (tracking_no)
            WHERE o.customer_id = $1 AND upper(o.tracking_no) = upper($2) ORDER BY o.order_id LIMIT 1
            """,
            as_owner(ctx.customer_id),
            tracking_no,
        )
        if row is None:
            await _refuse_for_a_live_shop(ctx)
            raise NotFound("parcel.unknown", number=tracking_no)
        if row["status"] is None:
            return Unscanned(tracking_no=tracking_no, order_id=row["order_id"], updated_at=ctx.now)
        return Parcel(**row)

    async def customer(self, ctx: Context) -> Customer:
        return await stored_profile(ctx)

    def carrying_out(self, tool: WriteTool) -> WriteTool:
        """An imported order's write becomes a task, since the shop's own system is out of reach."""
        if tool.sender and not tool.desk_only:
            return tool

        async def commit(ctx: Write, verdict: Verdict) -> Result:
            if ctx.report and verdict.to_customer > 0:
                await _take_over_from_files(ctx, verdict, await self.order(ctx, verdict.name))
            return await tool.commit(ctx, verdict)

        needs_staff = staff.exceeds_payment if tool.sender else _needs_staff
        return staff.where(needs_staff, self, replace(tool, commit=commit))

    def who_carries_out(self, ctx: Context, tool: WriteTool) -> str:
        return (
            "a backend"
            if tool.sender
            else _CARRIERS[policy_for(ctx.settings).writes.carried_out_by]
        )


async def _with_lines(ctx: Context, orders: Sequence[Any]) -> list[Order]:
    rows = await ctx.db.fetch(
        """
        SELECT l.*, p.product_id, p.options, p.category, p.warranty_months, p.name_zh, returned, charged,
               goodwill,
               CASE WHEN p.currency = o.currency THEN p.price END AS price_today
        FROM store.orders o
        CROSS JOIN LATERAL (
            SELECT coalesce(sum(greatest(to_customer, 0)), 0) AS returned,
                   coalesce(sum(greatest(-to_customer, 0)), 0) AS charged,
                   coalesce(sum(to_customer + beyond_payment) FILTER (WHERE kind = 'goodwill'), 0) AS goodwill
            FROM store.ledger WHERE order_id = o.order_id
        ) ledger
        JOIN store.order_lines l USING (order_id) LEFT JOIN store.products p USING (sku)
        WHERE order_id = ANY(ARRAY(SELECT unnest($1::text[]))) -- so that Postgres keeps one plan
        ORDER BY line
        """,
        [order["order_id"] for order in orders],
    )
    lines = defaultdict(list)
    for row in rows:
        lines[row["order_id"]].append(row)
    return [_order(ctx, order, lines[order["order_id"]]) for order in orders]


def _order(ctx: Context, stored: Any, rows: Sequence[Any]) -> Order:
    currency = stored["currency"]

    def line(row: Any) -> Line:
        kept, price = row["quantity"] - row["swapped"] - row["cancelled"], row["unit_price"]
        rounded = exact(price, currency)
        price = rounded if rounded == price else price  # one of many may cost part of a cent
        facts = {**row, "name": name_in(row, ctx.say), "quantity": kept, "unit_price": price}
        return Line(**facts, names=list(filter(None, (row["name"], row["name_zh"]))))

    lines = [line(row) for row in rows]
    returned, charged = (rows[0]["returned"], rows[0]["charged"]) if rows else (ZERO, ZERO)
    order = Order(
        **{**stored, "paid": exact(stored["paid"] + charged, currency)},
        items=[line for line in lines if line.quantity],
        gone_items=[line for line in lines if not line.quantity],
        cancelled_items=[
            line.model_copy(update={"quantity": line.cancelled}) for line in lines if line.cancelled
        ],
        total=ZERO,
        goodwill=exact(rows[0]["goodwill"], currency) if rows else ZERO,
        refunded=exact(returned + stored["refunded_elsewhere"], currency),
    )
    order.total = exact(order.bill().total, currency)
    if order.status == "pending" and {line.is_sent for line in lines} == {True}:
        order.status = "shipped"  # a shop's word for "paid" may outlast the dispatch
    if stored["fingerprint"] and order.status == "shipped":
        # A file has no carrier to hear from, and its shop may never write "delivered".
        with suppress(InvalidInput):  # a broken policy file stops writes, and not look-ups
            arrived_at = arrival(order.delivered_at, order.shipped_at, policy_for(ctx.settings))
            order.may_have_arrived |= arrived_at is not None and arrived_at <= ctx.now
    return order.with_unpaid()


async def _needs_staff(ctx: Write, verdict: Verdict) -> bool:
    if ctx.receipt and "swaps" in verdict.effect and await _has_sold_out(ctx, verdict):
        return True
    if who := policy_for(ctx.settings).writes.carried_out_by:
        return who == "staff"
    return not await ctx.db.fetchval(_IS_DEMO, as_owner(ctx.customer_id), verdict.resource)


async def _has_sold_out(ctx: Write, verdict: Verdict) -> bool:
    """Stock is not held while an exchange waits for its goods."""
    wanted = skus_in(verdict.effect)
    return any(stock < wanted[sku] for sku, stock in await ctx.db.fetch(_STOCK, list(wanted)))


async def _take_over_from_files(ctx: Write, verdict: Verdict, order: Order) -> None:
    """A file may have shown this refund before staff reported it, and it must count once.

    If the file shows less, but the two would exceed the payment, they overlap by that much.
    """
    known, own = verdict.inputs["units_elsewhere"], set(map(str, lines_in(verdict.effect)))
    named = Counter(order.units_elsewhere) - Counter(known)
    await ctx.db.execute(
        """
        UPDATE store.orders SET refunded_elsewhere = greatest(0, least(
            refunded_elsewhere - CASE WHEN $4 AND refunded_elsewhere - $2 >= $3 THEN $2 ELSE 0 END,
            paid - $2 - (SELECT coalesce(sum(to_customer), 0) FROM store.ledger WHERE order_id = $1)
        ))
        WHERE order_id = $1
        """,
        verdict.name,
        against_payment(verdict),
        Decimal(verdict.inputs["refunded_elsewhere"]),
        not named or not own.isdisjoint(named),  # one that names only other lines is another refund
    )
    await ctx.db.execute(
        """
        UPDATE store.order_lines SET refunded_elsewhere = greatest(
            coalesce(($3::jsonb->>key)::integer, 0), refunded_elsewhere - value::integer
        )
        FROM jsonb_each($2) WHERE order_id = $1 AND line = key::integer
        """,
        verdict.name,
        lines_in(verdict.effect),
        known,
    )


async def _refuse_for_a_live_shop(ctx: Context) -> None:
    """A worker that was started from another folder must not say that the shop's orders are gone."""
    if await ctx.db.fetchval(_IS_A_LIVE_SHOPS):
        raise Unavailable(
            "This database belongs to a live shop, which the worker's settings do not name. "
            "Run `deskhand up` in the shop's folder or, if you have left that shop, import your orders."
        )
