"""Writes that staff carry out, from a task in the inbox."""

from collections.abc import Awaitable, Callable
from dataclasses import replace
from decimal import Decimal
from typing import Any

from deskhand import Json, Money, Verdict, Write, WriteTool
from deskhand.packs.store.backends.interface import Backend
from deskhand.packs.store.policy.rules import Case
from deskhand.packs.store.records.effects import beyond_payment


def where(
    needs_staff: Callable[[Write, Verdict], Awaitable[bool]], backend: Backend, tool: WriteTool
) -> WriteTool:
    """The same write, which becomes a task in those cases."""

    async def judge(ctx: Write, args: Any) -> Verdict:
        verdict = await tool.judge(ctx, args)
        if is_due(ctx, verdict) and await needs_staff(ctx, verdict):
            return await as_task(backend, ctx, verdict)
        return verdict

    return replace(tool, judge=judge)


async def always(ctx: Write, verdict: Verdict) -> bool:
    return True


async def exceeds_payment(ctx: Write, verdict: Verdict) -> bool:
    """No backend can send more back to a payment than it was."""
    return beyond_payment(verdict.effect) > 0


def is_due(ctx: Write, verdict: Verdict) -> bool:
    """Whether somebody is to carry it out, once it is through its gates."""
    are_goods_awaited = verdict.waits_for == "goods" and not ctx.receipt
    return verdict.outcome != "refuse" and not are_goods_awaited


async def as_task(backend: Backend, ctx: Write, verdict: Verdict) -> Verdict:
    if "kind" in verdict.inputs:
        inputs = verdict.inputs | await _order_as_it_stands(backend, ctx, verdict)
        verdict = verdict.model_copy(update={"inputs": inputs})
    return verdict.by_staff()


async def _order_as_it_stands(backend: Backend, ctx: Write, verdict: Verdict) -> Json:
    """What later news is compared with. The judge has just read it, and mostly records it."""
    case = Case(**verdict.inputs)
    # Once goods have come, the case may be the agreed one. Partly sent, its status is the units'.
    is_recorded = not (ctx.receipt or case.is_partly_sent)
    order = case if is_recorded else await backend.order(ctx, verdict.name)
    return {
        "order_status": order.status,
        "refunded_elsewhere": str(order.refunded_elsewhere),
        "units_elsewhere": order.units_elsewhere,
    }


async def caution(backend: Backend, ctx: Write, task: Verdict) -> str:
    """The shop may show by now that it has been done already, or can no longer be."""
    say, then = ctx.say, task.inputs
    words = [say("caution.store_credit")] if "refund_to" in task.effect else []
    if not words and task.currency and (beyond := beyond_payment(task.effect)):
        words.append(say("desk.pay_another_way", beyond=Money(beyond, task.currency)))
    if "order_status" in then:
        order = await backend.order(ctx, task.name)
        if (more := order.refunded_elsewhere - Decimal(then["refunded_elsewhere"])) > 0:
            words.append(say("caution.refunded", amount=order.money(more)))
        if order.status != then["order_status"]:
            words.append(say("caution.status", status=say.term("status", order.status)))
    return say.sentences(*words)
