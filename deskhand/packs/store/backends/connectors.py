"""Orders and writes that a connectors file hands to the shop's own API."""

import logging
import re
from dataclasses import replace
from decimal import Decimal
from typing import Any

from deskhand import Context, NotFound, Result, Verdict, Write, WriteTool
from deskhand.packs.store.backends import staff
from deskhand.packs.store.backends.interface import Backend, no_such_order
from deskhand.packs.store.backends.live_orders import LiveOrder, enter, joined
from deskhand.packs.store.backends.profiles import stored_profile
from deskhand.packs.store.records.customer import Customer
from deskhand.packs.store.records.effects import skus_in
from deskhand.packs.store.records.order import Order
from deskhand.packs.store.records.parcel import Parcel, Unscanned

logger = logging.getLogger(__name__)

ORDERS = "query_order"  # the tool that a connector replaces to serve them
WRITES = ["apply_refund", "cancel_order", "change_address", "give_goodwill"]


class Connected(Backend):
    lists_orders = changes_units = gives_store_credit = False

    async def order(self, ctx: Context, number: str) -> Order:
        tool, bare = ctx.live[ORDERS], number.lstrip("#").strip()
        for spelling in (bare, f"#{bare}"[:200]) if ctx.customer_id and bare else ():
            try:
                order = await tool.run(ctx, tool.args.model_validate({"order_id": spelling}))
            except NotFound:
                continue
            assert isinstance(order, LiveOrder)
            if _goes_by(order, bare):
                return await joined(ctx, order)
            logger.warning("The backend answered %s with another order than was asked for", ORDERS)
        raise no_such_order(ctx, number)

    async def orders(self, ctx: Context, most: int | None) -> list[Order]:
        raise NotFound("orders.by_number_only")

    async def parcel(self, ctx: Context, tracking_no: str) -> Parcel:
        """A connector that knows more replaces the whole tool."""
        return Unscanned(tracking_no=tracking_no, order_id=None, updated_at=ctx.now)

    async def customer(self, ctx: Context) -> Customer:
        return (await stored_profile(ctx)).model_copy(update={"order_count": None})

    def carrying_out(self, tool: WriteTool) -> WriteTool | None:
        """One that changed only our own tables would say "done" and leave the real order as it was."""
        if tool.desk_only:
            needs_staff = staff.exceeds_payment if tool.sender else staff.always
            return staff.where(needs_staff, self, replace(tool, commit=enter))
        if tool.sender and tool.name in WRITES:
            return replace(tool, commit=enter)
        return None

    def who_carries_out(self, ctx: Context, tool: WriteTool) -> str:
        return "a backend"


def _goes_by(order: LiveOrder, number: str) -> bool:
    """A backend may know 1001 as SO-001001. One that searches may also give 10012 for it."""
    asked, own = _parts(number), _parts(order.order_id)
    return asked <= own or own <= asked or asked == _parts(order.tracking_no or "")


def _parts(number: str) -> set[str]:
    return {part.lstrip("0") for part in re.findall(r"\d+|[^\W\d_]+", number.casefold())}


def within_its_limits(tool: WriteTool) -> WriteTool:
    """A write that a connector carries out, wherever the orders are."""

    async def judge(ctx: Write, args: Any) -> Verdict:
        """A backend's call cancels a whole order, and pays to where the money came from."""
        verdict = await tool.judge(ctx, args)
        is_partial = verdict.inputs["kind"] == "cancel_units"
        if "units" in verdict.effect:  # a backend is told of them as `skus`, one entry a unit
            skus = {"skus": sorted(skus_in(verdict.effect).elements())}
            verdict = verdict.model_copy(update={"effect": verdict.effect | skus})
        if verdict.outcome == "refuse" or not (is_partial or "refund_to" in verdict.effect):
            return verdict
        rule = "backend_cancels_whole" if is_partial else "backend_has_no_credit"
        if not is_partial and not verdict.inputs.get("wants_credit"):
            rule = "credit_impossible"
        # The whole order is then no alternative.
        why = "backend_partly_sent" if is_partial and verdict.inputs.get("is_partly_sent") else rule
        refusal = {
            "outcome": "refuse",
            "rule": rule,
            "inputs": verdict.inputs | {"obstacle": rule},
            "to_customer": Decimal(0),
            "explanation": ctx.say(f"rule.{why}"),
        }
        return verdict.model_copy(update=refusal)

    async def commit(ctx: Write, verdict: Verdict) -> Result:
        """The shop's later files will show this refund, which must then count once."""
        inputs = verdict.inputs | {"carried_out_by": "backend"}
        return await tool.commit(ctx, verdict.model_copy(update={"inputs": inputs}))

    return replace(tool, judge=judge, commit=commit)
