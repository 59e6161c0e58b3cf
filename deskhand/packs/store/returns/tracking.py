"""Noting the tracking number of a parcel that brings goods back."""

from collections.abc import Sequence
from typing import Annotated

from pydantic import Field, StringConstraints

from deskhand import (
    Account,
    Action,
    Args,
    Context,
    Id,
    Markdown,
    NotFound,
    Option,
    Unclear,
    Verdict,
    Voice,
    Write,
    WriteTool,
)
from deskhand.packs.store.policy.figures import policy_for
from deskhand.packs.store.returns.other_ids import requests_of_customer


class TrackingArgs(Args, frozen=True):
    tracking_no: Annotated[
        str, StringConstraints(strip_whitespace=True, pattern=r"^[\w -]*\d[\w -]*$", max_length=60)
    ]
    return_no: Id | None = Field(default=None, description="Or its order's, if several are open")


class Tracked(Account):
    return_no: str
    tracking_no: str

    def render(self, say: Voice) -> str:
        return say("returns.tracked", number=self.return_no, tracking_no=self.tracking_no)


async def awaited_returns(ctx: Context) -> list[Action]:
    return [one for one in await requests_of_customer(ctx) if one.waits_for == "goods"]


async def _judge(ctx: Write, args: TrackingArgs) -> Verdict:
    if ctx.verdict:
        return ctx.verdict
    returns = await awaited_returns(ctx)
    if any(_is_named(one, args.tracking_no) for one in returns):
        raise Unclear("returns.not_a_parcel", number=args.tracking_no).among("tracking_no", ())
    awaited = _meant(returns, args.return_no, ctx.say)
    return Verdict(
        outcome="allow",
        rule="return_tracking",
        policy_version=policy_for(ctx.settings).version,
        inputs={"action_id": awaited.id},
        resource=awaited.verdict.resource,
        name=awaited.verdict.name,
        effect={"return_no": awaited.return_number, "tracking_no": args.tracking_no},
        needs_consent=False,
        summary=ctx.say("returns.tracking", number=awaited.return_number),
    )


def _is_named(awaited: Action, number: str) -> bool:
    names = (str(awaited.return_number), awaited.verdict.name)
    return number.lstrip("#").upper() in {name.lstrip("#").upper() for name in names}


def _meant(returns: Sequence[Action], number: str | None, say: Voice) -> Action:
    if not returns:
        raise NotFound("returns.none_open")
    named = [one for one in returns if number is None or _is_named(one, number)]
    if len(named) == 1:
        return named[0]
    options = (
        Option(
            label=say(
                "returns.label", number=one.return_number, what=Markdown(one.verdict.summary)
            ),
            value=one.return_number,
        )
        for one in named or returns
    )
    raise Unclear("returns.which").among("return_no", options)


async def _commit(ctx: Write, verdict: Verdict) -> Tracked:
    noted = Tracked(**verdict.effect)
    await ctx.actions.note_tracking(verdict.inputs["action_id"], noted.tracking_no)
    return noted


add_return_tracking = WriteTool(
    name="add_return_tracking",
    description="Note the tracking number of the parcel in which the customer has sent goods back.",
    args=TrackingArgs,
    result=Tracked,
    backend="orders",
    judge=_judge,
    commit=_commit,
)
