"""What the stages share: their order, their verdicts and their results."""

from collections.abc import Awaitable, Callable
from typing import Any

from pydantic import Field

from deskhand import Account, Args, Id, Json, Verdict, Voice, Worded, Write, WriteTool
from deskhand.packs.workshop.orders import Order
from deskhand.sdk.plans import Setback

STAGES = (
    "create_work_order",
    "check_parts",
    "assign_job",
    "pick_parts",
    "record_work",
    "inspect_work",
)
RESUME = "resume_work_order"  # in place of the first stage

# All orders draw on the same parts, technicians and bays, so their writes take turns.
_RESOURCE = "workshop"
_ATTEMPTS = 200  # a restart of Postgres between two stages must not cost the car its bay

# An adviser's yes often passes on the customer's.
_VERBS = (
    r"\b(?:quote|work order|repairs?|book(?: it in)?"
    r"|(?:customer|owner)(?:(?:'s| is) happy(?: with)?| (?:has )?(?:agreed|approved)(?: to)?))\b"
    r"|报价|维修|(?:(?:客户|车主)已?(?:同意|确认)了?,? ?)?(?:开单?|修)|(?:客户|车主)已?(?:同意|确认)了?"
)


class OrderArgs(Args, frozen=True):
    order_id: Id


class Stage(Account):
    order_id: str
    problem: str | None = None  # what went wrong, for the replan
    note: str | None = None
    is_critical: bool = Field(default=False, exclude=True)
    text: Worded = Field(exclude=True)

    def setback(self) -> Setback | None:
        return None if self.problem is None else "stop" if self.is_critical else "replan"

    def render(self, say: Voice) -> str:
        return self.text


def verdict(name: str, summary: str, effect: Json, **more: Any) -> Verdict:
    """`effect` must tell a stage from the same stage after a replan, or it would not run again."""
    given = {"outcome": "allow", "rule": "in_order", "inputs": {}, **more}
    return Verdict(
        policy_version="1", resource=_RESOURCE, name=name, summary=summary, effect=effect, **given
    )


def quoted(
    ctx: Write, order: Order, summary: str, effect: Json, *, unless: str | None, **more: Any
) -> Verdict:
    """Covered by the order's quote. `unless` names the rule that refuses it, if one does."""
    if rule := unless if order.status == "open" else "closed":
        more = {"outcome": "refuse", "rule": rule, "explanation": ctx.say(f"refusal.{rule}")}
    effect = {"order_id": order.order_id, **effect}
    return verdict(order.order_id, summary, effect, **{"quote": order.quote, **more})


def stage(
    name: str,
    description: str,
    args: type[Args],
    result: type[Stage],
    judge: Callable[[Write, Any], Awaitable[Verdict]],
    commit: Callable[[Write, Verdict], Awaitable[Stage]],
    **more: Any,
) -> WriteTool:
    return WriteTool(
        name=name,
        description=description,
        args=args,
        result=result,
        backend="workshop",
        attempts=_ATTEMPTS,
        judge=judge,
        commit=commit,
        verbs=_VERBS,
        **more,
    )
