"""The store's part of what the model knows before it plans: the shop's rules, and the customer."""

from collections.abc import Sequence

from deskhand import Claim, Context
from deskhand.packs.store.backends import backend_of, find_customer
from deskhand.packs.store.backends.glances import glance, recent_orders
from deskhand.packs.store.policy.figures import CUSTOMER_DAYS, Policy, policy_for
from deskhand.packs.store.records.customer import CUSTOMER

_MOST_ORDERS = 10
_MOST_FIGURES = 4  # of a list in the policy; a verdict applies all of them
_EXCLUSIONS = {"opened": "opened {}", "activated": "activated {}", "always": "any {}"}
_CREDIT = {
    "allowed": ", or to store credit if asked",
    "only": ", but for goods that are not faulty only to store credit",
    "never": "",
}
_SHIPPING = {"always": "with the last unit", "faulty": "only if all was faulty", "never": "never"}


async def about_shop(ctx: Context) -> str:
    policy, backend = policy_for(ctx.settings), backend_of(ctx)
    by_unit = backend.changes_units
    cancel = "wholly or in part" if policy.cancellations.partial and by_unit else "only wholly"
    currency = await ctx.db.fetchval("SELECT currency FROM store.products ORDER BY sku LIMIT 1")
    currencies = [code for code in map(str.upper, policy.limits) if code != "OTHER"]
    currencies = list(dict.fromkeys([currency or "USD", *currencies]))
    credit = _CREDIT[policy.returns.store_credit] if backend.gives_store_credit else ""
    swaps = " or exchanged" if by_unit else ""
    lines = [
        f"Pending orders can be cancelled {cancel}, or have their "
        f"{'address or variants' if by_unit else 'address'} changed.",
        "Shipped orders cannot be changed or cancelled. Cancelled orders are final.",
        f"Delivered units can be returned{swaps} within {policy.returns.days} days of delivery; "
        "no reason is needed.",
        _exclusions(policy),
        f"Later faults are repaired under warranty, usually {policy.warranty.months} months.",
        "A swap is for another variant of the same product, or for the same one if faulty. "
        "A difference in price is refunded, or charged to the original payment."
        if by_unit
        else "",
        f"Money goes back to the original payment{credit}.",
        _charges(policy),
        "Goods must come back before they are refunded or exchanged; the customer is then given a "
        "return number and instructions."
        if policy.returns.refund_when == "received"
        else "",
        "A supervisor approves damage by the customer, a second replacement, and refunds "
        f"above {_limits(policy, currencies)}.",
        "Staff look into claims: undelivered parcels, missing items, double charges, price adjustments.",
        "Not possible: placing an order, adding items, changing the payment method, "
        "refunding to another card or part of a price, undoing a cancellation.",
    ]
    return " ".join(filter(None, lines))


async def about_customer(ctx: Context) -> list[Claim]:
    if ctx.customer_id is None:
        return []
    orders = [order.as_it_stands() for order in await recent_orders(ctx, _MOST_ORDERS)]
    customer = await glance(ctx, lambda: find_customer(ctx))
    if customer is None:
        return [Claim(CUSTOMER, "records", "the shop's system is not answering at the moment")]
    return [*customer.claims(), *(claim for order in orders for claim in order.abridged().claims())]


def _exclusions(policy: Policy) -> str:
    excluded = policy.returns.excluded.items()
    goods = [_EXCLUSIONS[when].format(kind) for kind, when in excluded if when != "never"]
    return f"Returnable only if faulty: {_some(['final sales', *goods])}."


def _charges(policy: Policy) -> str:
    fee, shipping = policy.returns.restocking_fee_percent, policy.shipping
    return (
        f"Refunds are what was paid{f', less {fee:f}% unless faulty' if fee else ''}; "
        f"shipping {_SHIPPING[shipping.refunded]}. "
        f"The {shipping.return_paid_by} pays return postage on unwanted goods."
    )


def _limits(policy: Policy, currencies: Sequence[str]) -> str:
    an_order = [f"{policy.limit_for(code):f} {code}" for code in currencies]
    a_customer = [f"{policy.customer_limit_for(code):f} {code}" for code in currencies]
    return f"{_some(an_order)} on one order or {_some(a_customer)} in {CUSTOMER_DAYS} days"


def _some(items: Sequence[str]) -> str:
    return ", ".join(items[:_MOST_FIGURES]) + (" and more" if items[_MOST_FIGURES:] else "")
