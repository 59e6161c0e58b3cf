from typing import Annotated

from pydantic import StringConstraints

from deskhand import Verdict, Write, WriteTool
from deskhand.packs.store.orders import OrderArgs
from deskhand.packs.store.writes.books import Change, enter
from deskhand.packs.store.writes.dossier import Dossier


class AddressArgs(OrderArgs, frozen=True):
    address: Annotated[str, StringConstraints(strip_whitespace=True, min_length=4, max_length=300)]


async def _judge(ctx: Write, args: AddressArgs) -> Verdict:
    dossier = await Dossier.open(ctx, args.order_id)
    summary = ctx.say("write.address", order=dossier.order.order_id, address=args.address)
    obstacle = "same_address" if dossier.order.address == args.address else None
    return dossier.verdict("address", summary, {"address": args.address}, obstacle=obstacle)


async def _commit(ctx: Write, verdict: Verdict) -> Change:
    await ctx.db.execute(
        "UPDATE store.orders SET address = $2 WHERE order_id = $1",
        verdict.name,
        verdict.effect["address"],
    )
    return await enter(ctx, verdict)


change_address = WriteTool(
    name="change_address",
    description="Change a pending order's delivery address.",
    args=AddressArgs,
    result=Change,
    backend="orders",
    judge=_judge,
    commit=_commit,
    verbs=r"\b(?:change|update|address)\b|[修更]?改|地址",
)
