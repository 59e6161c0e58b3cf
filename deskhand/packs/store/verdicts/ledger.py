"""Entering a write in the store's books, under its idempotency key."""

from collections.abc import Mapping

from deskhand import Money, Unavailable, Verdict, Write
from deskhand.packs.store.records.changes import Change
from deskhand.packs.store.records.effects import against_payment, beyond_payment
from deskhand.packs.store.records.order import as_owner


async def restock(ctx: Write, counts: Mapping[str, int]) -> None:
    """What the shop lists as sold out stays so: an unsent unit of it may be a back order."""
    await ctx.db.execute(
        """
        UPDATE store.products SET stock = stock + value::integer FROM jsonb_each($1)
        WHERE sku = key AND listed_stock IS DISTINCT FROM 0
        """,
        counts,
    )


async def record(ctx: Write, verdict: Verdict) -> Change:
    """Both tables have the key as their primary key, so a second entry fails the transaction."""
    order_id, kind = verdict.name, verdict.inputs["kind"]
    await ctx.db.execute(
        "INSERT INTO store.changes VALUES ($1, $2, $3, $4)", ctx.key, order_id, kind, verdict.effect
    )
    if verdict.to_customer:
        await ctx.db.execute(
            "INSERT INTO store.ledger VALUES ($1, $2, $3, $4, $5, now(), $6, $7)",
            ctx.key,
            order_id,
            kind,
            against_payment(verdict),
            verdict.currency,
            "staff" if ctx.report else verdict.inputs.get("carried_out_by", "deskhand"),
            beyond_payment(verdict.effect),
        )
    if verdict.effect.get("refund_to") == "store_credit" and verdict.currency:
        await _add_credit(ctx, Money(verdict.to_customer, verdict.currency))
    return Change(order_id=order_id, to_customer=verdict.to_customer, currency=verdict.currency)


async def _add_credit(ctx: Write, amount: Money) -> None:
    is_added = await ctx.db.fetchval(
        """
        INSERT INTO store.customers AS old (customer_id, store_credit, currency) VALUES ($1, $2, $3)
        ON CONFLICT (customer_id) DO UPDATE
        SET store_credit = old.store_credit + excluded.store_credit, currency = excluded.currency
        WHERE old.store_credit = 0 OR old.currency = excluded.currency RETURNING true
        """,
        as_owner(ctx.customer_id),
        amount.amount,
        amount.currency,
    )
    if not is_added:
        raise Unavailable("the balance is now in another currency")  # the retry is judged afresh
