"""Swapping units for other variants: an exchange once delivered, a change while pending."""

from collections import Counter
from collections.abc import Sequence
from decimal import Decimal
from functools import partial

from pydantic import Field

from deskhand import Context, Unavailable, Unclear, Verdict, Voice, Write, WriteTool
from deskhand.core.questions import Option
from deskhand.packs.store.amounts import Words
from deskhand.packs.store.catalogue import Variant, option_values, products
from deskhand.packs.store.lexicon import lexicon
from deskhand.packs.store.orders import Line, Order
from deskhand.packs.store.reasons import cause_in
from deskhand.packs.store.rules import Kind
from deskhand.packs.store.writes.books import Change, enter, restock
from deskhand.packs.store.writes.dossier import Dossier
from deskhand.packs.store.writes.refund import RefundArgs
from deskhand.packs.store.writes.units import chosen_units, label, which_item

_CHOICES_SHOWN = 8


class SwapArgs(RefundArgs, frozen=True):
    new_skus: Words = Field(default_factory=list)


async def _judge(kind: Kind, ctx: Write, args: SwapArgs) -> Verdict:
    dossier = await Dossier.open(ctx, args.order_id)
    say, order = ctx.say, dossier.order
    units, obstacle = await chosen_units(ctx, order, args.skus)
    vaguely = partial(
        dossier.verdict,
        kind,
        say(f"write.any_{kind}", order=order.order_id),
        {},
        reason=args.reason,
    )
    if obstacle:
        return vaguely(obstacle=obstacle)
    if not args.skus and len({unit.sku for unit in units}) > 1:
        # There is no point in asking which, if the answer would be no for any of them.
        if (verdict := vaguely()).outcome == "refuse":
            return verdict
        raise which_item(order, units, say)
    if (verdict := vaguely(units=units)).outcome == "refuse":
        return verdict
    new = await _replacements(ctx, order, units, args)
    if isinstance(new, str):
        return vaguely(obstacle=new)
    pairs = list(zip(units, new, strict=True))
    return dossier.verdict(
        kind,
        say(f"write.{kind}", order=order.order_id, swaps=[_spell(*pair, say) for pair in pairs]),
        {
            "swaps": sorted(
                [unit.line, variant.sku, str(_price(unit, variant))] for unit, variant in pairs
            )
        },
        amount=sum(
            (unit.unit_price - _price(unit, variant) for unit, variant in pairs), Decimal(0)
        ),
        units=units,
        reason=args.reason,
        is_like_for_like=any(unit.sku == variant.sku for unit, variant in pairs),
    )


async def _replacements(
    ctx: Context, order: Order, units: Sequence[Line], args: SwapArgs
) -> list[Variant] | str:
    """A variant for each unit, or the obstacle."""
    on_sale = await products(ctx, ids=[unit.product_id for unit in units if unit.product_id])
    variants = {
        p.offer.product_id: p.variants for p in on_sale if p.offer.currency == order.currency
    }
    if len(args.new_skus) == len(units):
        wishes = [[wish] for wish in args.new_skus]
    elif len({unit.sku for unit in units}) == 1 and not any(
        v.sku in args.new_skus for p in on_sale for v in p.variants
    ):
        wishes = [args.new_skus] * len(units)  # words that describe one variant, such as a colour
    elif args.new_skus:
        return "unpaired"
    else:
        wishes = [[]] * len(units)
    is_faulty = cause_in(args.reason) != "none"
    chosen = [
        _variant_for(unit, wish, variants.get(unit.product_id or "", []), is_faulty, ctx.say)
        for unit, wish in zip(units, wishes, strict=True)
    ]
    new = [variant for variant in chosen if variant]
    if len(new) < len(units):
        return "not_a_variant"
    wanted = Counter(variant.sku for variant in new)
    return (
        "out_of_stock" if any(v.stock is not None and v.stock < wanted[v.sku] for v in new) else new
    )


def _variant_for(
    unit: Line, wishes: Sequence[str], variants: Sequence[Variant], is_faulty: bool, say: Voice
) -> Variant | None:
    def options(of: Line | Variant) -> set[str]:
        return option_values(of.options)

    by_sku = {variant.sku: variant for variant in variants}
    if wishes and wishes[0] in by_sku:
        return by_sku[wishes[0]]
    said = {lexicon().option(wish) for wish in wishes}
    # "From white to black" names both, and what is not mentioned stays as it is.
    wanted = said - options(unit) or said
    if not wanted and is_faulty:
        return by_sku.get(unit.sku)
    fitting = [
        v
        for v in variants
        if wanted <= options(v) and (wanted or (v.in_stock and v.sku != unit.sku))
    ]
    if wanted:
        kept = max((len(options(v) & options(unit)) for v in fitting), default=0)
        fitting = [v for v in fitting if len(options(v) & options(unit)) == kept]
    if len(fitting) > 1 or (fitting and not wanted):
        choices = (Option(label=one.label(say), value=one.sku) for one in fitting[:_CHOICES_SHOWN])
        raise Unclear("write.which_variant", name=label(unit, say)).among("new_skus", choices)
    return next(iter(fitting), None)


def _price(unit: Line, variant: Variant) -> Decimal:
    """Like for like costs nothing, whatever the price is today."""
    return unit.unit_price if unit.sku == variant.sku else variant.price


def _spell(unit: Line, variant: Variant, say: Voice) -> str:
    if unit.sku == variant.sku:
        return say("write.like_for_like", old=label(unit, say))
    return say("write.swap", old=label(unit, say), new=variant.label(say))


async def _commit(ctx: Write, verdict: Verdict) -> Change:
    for line, sku, price in sorted(verdict.effect["swaps"], key=lambda swap: swap[1]):
        taken = await ctx.db.fetchval(
            """
            UPDATE store.products SET stock = stock - 1
            WHERE sku = $1 AND coalesce(stock, 1) > 0 RETURNING true
            """,
            sku,
        )
        if not taken:
            raise Unavailable("another order took the last one")  # the retry is judged afresh
        old_sku = await ctx.db.fetchval(
            """
            WITH old AS (
                UPDATE store.order_lines SET swapped = swapped + 1
                WHERE order_id = $1 AND line = $2 RETURNING *
            )
            INSERT INTO store.order_lines (order_id, line, sku, name, quantity, unit_price)
            SELECT $1, (SELECT max(line) + 1 FROM store.order_lines WHERE order_id = $1),
                   $3, (SELECT name FROM store.products WHERE sku = $3), 1, $4
            FROM old RETURNING (SELECT sku FROM old)
            """,
            verdict.name,
            line,
            sku,
            Decimal(price),
        )
        if verdict.inputs["kind"] == "change":  # it never left the warehouse
            await restock(ctx, [old_sku])
    return await enter(ctx, verdict)


def _swap_tool(name: str, kind: Kind, description: str) -> WriteTool:
    return WriteTool(
        name=name,
        description=description,
        args=SwapArgs,
        result=Change,
        backend="orders",
        judge=partial(_judge, kind),
        commit=_commit,
        verbs=r"\b(?:exchange|swap|change|switch|replace)\b|[更调]?换货?|修?改",
    )


exchange_items = _swap_tool(
    "exchange_items", "exchange", "Exchange delivered units for other variants."
)
change_items = _swap_tool(
    "change_items", "change", "Change a pending order's units to other variants."
)
