"""Having a platform carry out one of the store's writes, once, or else asking staff to."""

from dataclasses import dataclass, replace
from decimal import Decimal
from typing import Any

from pydantic import Field, create_model

from deskhand import Json, NotFound, Result, Verdict, Write, WriteTool
from deskhand.packs.store.backends import staff
from deskhand.packs.store.backends.interface import Backend
from deskhand.packs.store.backends.live_orders import enter
from deskhand.packs.store.backends.platforms.interface import Platform
from deskhand.packs.store.backends.platforms.orders import with_skus_noted
from deskhand.packs.store.backends.platforms.reads import Reads
from deskhand.packs.store.backends.platforms.verdicts import write_for
from deskhand.packs.store.backends.platforms.writes import (
    AddressParts,
    Cancellation,
    Exchange,
    NewAddress,
    NewDefaultAddress,
    Refund,
    ShopWrite,
)
from deskhand.packs.store.policy.rules import Case
from deskhand.packs.store.records.changes import DefaultAddress
from deskhand.packs.store.records.effects import lines_in
from deskhand.packs.store.records.status import CALLED_OFF
from deskhand.sdk.backends import InDoubt, Sender

_SECONDS = 40  # a payment gateway can be slow
_KINDS: dict[str, list[type[ShopWrite]]] = {
    "apply_refund": [Refund],
    "give_goodwill": [Refund],
    "cancel_order": [Cancellation, Refund],
    "exchange_items": [Exchange],
    "change_address": [NewAddress],
    "change_default_address": [NewDefaultAddress],
}
_IN_PARTS = Field(default=None, description="The same whole address, in its parts. Always give it")


@dataclass(frozen=True)
class PlatformWrite:
    backend: Backend
    platform: Platform
    tool: WriteTool

    @property
    def kinds(self) -> list[type[ShopWrite]]:
        """What it may become on the platform. With none, it is always a task for staff."""
        return _KINDS.get(self.tool.name, [])

    def as_tool(self) -> WriteTool:
        tool = self.tool
        if tool.sender:  # a connector has taken this write over
            tool = replace(tool, commit=enter)
            return (
                staff.where(staff.exceeds_payment, self.backend, tool) if tool.desk_only else tool
            )
        if "address" in tool.args.model_fields:
            parts: Json = {"parts": (AddressParts | None, _IN_PARTS)}
            tool = replace(tool, args=create_model("Args", __base__=tool.args, **parts))
        can_repeat = all(map(self.platform.can_repeat, self.kinds))
        return replace(
            tool,
            judge=self._judge,
            commit=_commit,
            sender=Sender(
                _reach, self._send, can_repeat, self._follow_up, self._look_up, self._finish
            ),
            timeout=_SECONDS,
        )

    async def _judge(self, ctx: Write, args: Any) -> Verdict:
        parts: AddressParts | None = getattr(args, "parts", None)
        if parts:  # so that the customer agrees to exactly what is sent
            args = args.model_copy(update={"address": parts.on_one_line()})
        verdict = await self.tool.judge(ctx, args)
        if lines_in(verdict.effect):
            verdict = with_skus_noted(verdict, await self.backend.order(ctx, verdict.name))
        if not (ctx.key and staff.is_due(ctx, verdict)):
            return verdict
        write = await write_for(Reads(self.platform, ctx), verdict, parts)
        request = write and await self.platform.prepare(ctx.key, write)
        if not request:
            return await staff.as_task(self.backend, ctx, verdict)
        order = getattr(write, "order", None)
        refunded = str(order.refunded) if order and verdict.to_customer else None
        return verdict.model_copy(update={"request": {"body": request, "refunded": refunded}})

    async def _send(self, ctx: Write, args: Any, verdict: Verdict) -> Json:
        assert verdict.request
        await self.platform.send(verdict.request["body"])
        return {}

    async def _follow_up(self, ctx: Write, verdict: Verdict) -> bool:
        """A request that left no trace may go again, unless staff have paid something meanwhile."""
        assert verdict.request
        # The order is read first: a refund of ours that arrives in between is then found below.
        is_money = verdict.request["refunded"] is not None
        order = await self.platform.order(verdict.name) if is_money else None
        if await self.platform.follow_up(
            verdict.request["body"] | {"job": verdict.request.get("job")}
        ):
            return True
        if is_money and not (order and order.refunded == Decimal(verdict.request["refunded"])):
            raise InDoubt(f"{self.platform.name} shows another refund on this order meanwhile")
        return False

    async def _finish(self, ctx: Write, verdict: Verdict) -> None:
        if verdict.request:  # a restored one may have none
            await self.platform.finish(verdict.request["body"])

    async def _look_up(self, ctx: Write, verdict: Verdict) -> bool:
        """A refund that does not bear its key may be its replacement's, or have come from staff."""
        if "kind" not in verdict.inputs or verdict.to_customer <= 0:
            return False
        try:
            order = await self.backend.order(ctx, verdict.name)
        except NotFound:
            return False  # its judge says so
        case, is_cancelled = Case(**verdict.inputs), order.status in CALLED_OFF
        if order.refunded_elsewhere <= case.refunded_elsewhere:
            return False
        theirs = await Reads(self.platform, ctx).order(verdict.name)
        is_paid = await self.platform.paid_under(ctx.key, theirs) == verdict.to_customer
        if is_paid and (is_cancelled or case.kind != "cancel"):
            return True
        if is_cancelled:
            return False  # its judge refuses it
        raise InDoubt(f"{self.platform.name} shows a later refund on this order")


async def _reach() -> None:
    """The last judging reads the order, which shows whether the shop answers."""


async def _commit(ctx: Write, verdict: Verdict) -> Result:
    if "kind" not in verdict.inputs:
        return DefaultAddress(**verdict.effect)
    return await enter(ctx, verdict)
