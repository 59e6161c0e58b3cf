"""Goods that must come back first: what the customer agrees to, and the verdict on their receipt."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from deskhand import Goods, Json, Money, Verdict, Voice, Write, WriteTool
from deskhand.packs.store.backends import find_order
from deskhand.packs.store.policy.figures import Policy
from deskhand.packs.store.policy.rules import RETURNS, Case, may_keep
from deskhand.packs.store.records.effects import lines_in, swaps_in
from deskhand.packs.store.records.pricing import ZERO
from deskhand.packs.store.records.status import CALLED_OFF
from deskhand.packs.store.verdicts.units import Units
from deskhand.sdk.text import HAN

MEANWHILE = "refunded_meanwhile"

# Refusals that no agreement can outlast, since the units or the money have gone.
_GONE = ("already_refunded", "not_that_many", "not_in_order", "more_than_paid", *CALLED_OFF)


def with_goods_first(
    verdict: Verdict, units: Sequence[Units], policy: Policy, say: Voice, offered: Verdict | None
) -> Verdict:
    """Whether the goods must come back is settled with the offer, and no later policy changes it."""
    case = Case(**verdict.inputs)
    if case.kind not in RETURNS or verdict.outcome == "refuse" or case.waives_goods:
        return verdict
    is_settled = offered is not None and not offered.inputs.get("is_kept")
    if not is_settled and may_keep(case, policy):
        explanation = say.sentences(verdict.explanation, say("receipt.waived"))
        inputs = verdict.inputs | {"is_kept": True}
        return verdict.model_copy(update={"explanation": explanation, "inputs": inputs})
    if not (offered.goods if offered and is_settled else policy.returns.refund_when == "received"):
        return verdict
    counts, labels = Counter[str](), {some.line.sku: some.line.label(say) for some in units}
    for some in units:
        counts[some.line.sku] += some.count
    payer = policy.return_parcel_payer(is_faulty=case.cause == "fault")
    own = {tag: _as_a_sentence(text) for tag, text in policy.returns.instructions.items()}
    goods = [Goods(sku=sku, label=labels[sku], count=n) for sku, n in counts.items()]
    instructions = say.as_the_shop(own) if own else say("returns.instructions")
    return verdict.after_goods(goods, instructions).model_copy(
        update={
            "inputs": verdict.inputs | {"return_paid_by": payer},
            "conditions": [say(f"returns.goods_first_{payer}"), *verdict.conditions],
        }
    )


def judged_again(tool: WriteTool) -> WriteTool:
    async def judge(ctx: Write, args: Any) -> Verdict:
        if ctx.verdict is None:
            return await tool.judge(ctx, args)
        if ctx.receipt is None:
            fresh = await tool.judge(ctx, args)
            is_return = fresh.outcome != "refuse" and fresh.inputs.get("kind") in RETURNS
            return (
                fresh.model_copy(update=_if_refunded_meanwhile(ctx, fresh)) if is_return else fresh
            )
        agreed = ctx.verdict
        came = ctx.receipt.items or [one.sku for one in agreed.goods for _ in range(one.count)]
        fresh = await tool.judge(ctx, args.model_copy(update=await _exactly(ctx, agreed, came)))
        is_part = len(came) < sum(one.count for one in agreed.goods)
        if fresh.outcome == "refuse" and (is_part or fresh.rule in _GONE):
            return fresh
        verdict = _in_part(agreed, fresh) if is_part else _whole(agreed, fresh)
        return verdict.model_copy(update=_gate(ctx, fresh))

    return replace(tool, judge=judge)


async def _exactly(ctx: Write, agreed: Verdict, skus: Sequence[str]) -> Json:
    """The arguments that name these units, and for an exchange the variants agreed for them."""
    if not (swaps := swaps_in(agreed.effect)):
        return {"skus": skus}
    order = await find_order(ctx, agreed.name)
    old_skus = {line.line: line.sku for line in [*order.items, *order.gone_items]}
    wanted, pairs = Counter(skus), []
    for swap in swaps:
        old = old_skus[swap.line]
        count = min(swap.count, wanted[old])
        wanted[old] -= count
        pairs += [(old, swap.sku)] * count
    return {"skus": [old for old, _ in pairs], "new_skus": [new for _, new in pairs]}


def _whole(agreed: Verdict, fresh: Verdict) -> Verdict:
    """The agreed terms stand, unless a refund now comes to more, or less of the payment is left."""
    case = Case(**fresh.inputs)
    is_alike = fresh.effect.get("refund_to") == agreed.effect.get("refund_to")
    # What an exchange was set against may have been paid since.
    can_rise = case.kind == "refund" or "owed" in agreed.inputs.get("parts", ())
    is_more = can_rise and is_alike and fresh.to_customer >= agreed.to_customer
    if fresh.outcome != "refuse" and (is_more or agreed.to_customer > case.paid - case.refunded):
        return fresh.model_copy(update={"part_of": agreed.terms})
    return agreed


def _in_part(agreed: Verdict, fresh: Verdict) -> Verdict:
    """The customer's yes covers a part, unless it would cost them more than the whole."""
    is_covered = fresh.to_customer >= min(ZERO, agreed.to_customer)
    return fresh.model_copy(update={"part_of": agreed.terms if is_covered else None})


def _gate(ctx: Write, fresh: Verdict) -> Json:
    """Who must look at it before it is carried out. A stricter policy no longer refuses it."""
    assert ctx.receipt
    meanwhile = _if_refunded_meanwhile(ctx, fresh)
    if ctx.receipt.outcome == "not_as_described":
        return (
            {"explanation": ""} | meanwhile | {"outcome": "supervisor", "rule": "not_as_described"}
        )
    if meanwhile or fresh.outcome == "refuse":
        return meanwhile
    return {"outcome": fresh.outcome, "rule": fresh.rule, "explanation": fresh.explanation}


def _if_refunded_meanwhile(ctx: Write, fresh: Verdict) -> Json:
    """What the shop has refunded since the offer may have been for these very units."""
    assert ctx.verdict
    then, now = Case(**ctx.verdict.inputs), Case(**fresh.inputs)
    named = Counter(now.units_elsewhere) - Counter(then.units_elsewhere)
    may_be_these = any(named[str(line)] for line in lines_in(ctx.verdict.effect)) or (
        now.unknown == "refunded_elsewhere" and now.refunded_elsewhere > then.refunded_elsewhere
    )
    is_comparable = then.worth is not None  # an earlier version recorded none of this
    if ctx.verdict.rule != MEANWHILE and not (may_be_these and is_comparable):
        return {}
    elsewhere = Money(now.refunded_elsewhere, now.currency)
    explanation = ctx.say("rule.refunded_elsewhere", elsewhere=elsewhere)
    return {"outcome": "supervisor", "rule": MEANWHILE, "explanation": explanation}


def _as_a_sentence(text: str) -> str:
    """Or a bare address would run into the next sentence. A link is left as it is."""
    text = text.strip()
    if not text[-1:].isalnum() or "/" in text.split()[-1]:
        return text
    return text + ("。" if re.search(f"[{HAN}]", text) else ".")
