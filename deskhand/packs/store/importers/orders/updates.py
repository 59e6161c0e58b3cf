"""Updating the stored orders of which a file has news, a batch at a time."""

from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence

from deskhand import Context, Json, Queryable, Verdict
from deskhand.packs.store.importers.orders.listing import Listing
from deskhand.packs.store.importers.orders.merge import DoneHere, Merge
from deskhand.packs.store.importers.orders.queries import SQL
from deskhand.sdk.importing import Job


async def update_stored(ctx: Context, job: Job, unsaid: Collection[str]) -> None:
    db = ctx.db
    await db.execute(SQL["lock_stored"])
    tasks = defaultdict(list)
    for task in (action.verdict for action in await ctx.actions.staff_tasks()):
        if task.resource.startswith("order:") and task.inputs.get("kind") not in (None, "invoice"):
            tasks[task.name].append(task)
    after = 0
    while batch := [dict(row) for row in await db.fetch(SQL["next_updates"], after)]:
        merges = []
        for merge in await _merges(db, batch, unsaid, tasks):
            if column := _fixed_column(merge):
                await db.execute(SQL["leave_out"], merge.listed.order["row_no"], column)
            else:
                merges.append(merge)
        await _save(db, merges)
        job.report.notes += [
            f"Conflict in order {merge.stored.order['order_id']}: {conflict}"
            for merge in merges
            for conflict in merge.conflicts
        ]
        after = batch[-1]["row_no"]


async def _merges(
    db: Queryable,
    batch: Sequence[Json],
    unsaid: Collection[str],
    tasks: Mapping[str, list[Verdict]],
) -> list[Merge]:
    listed = {order["stored_id"]: order for order in batch}
    listed_lines = defaultdict(list)
    for line in await db.fetch(SQL["listed_lines"], list(listed)):
        listed_lines[line["order_id"]].append(dict(line.items()))
    return [
        Merge(
            Listing(dict(order.items()), [dict(line.items()) for line in lines]),
            Listing(listed[number], listed_lines[number]),
            DoneHere(kinds, ledger, tasks.get(number, ())),
            unsaid if order["fingerprint"] else (),  # nothing of a demo order is kept
        )
        for number, order, lines, kinds, ledger in await db.fetch(SQL["stored"], list(listed))
    ]


def _fixed_column(merge: Merge) -> str | None:
    """One that the file would change, though what has been done to the order depends on it."""
    old, new = merge.stored.order, merge.listed.order
    is_changed = bool(merge.done.kinds or merge.done.tasks)
    if new["currency"] != old["currency"] and (is_changed or old["refunded_elsewhere"]):
        return "currency"
    return "customer_id" if is_changed and new["customer_id"] != old["customer_id"] else None


async def _save(db: Queryable, merges: Sequence[Merge]) -> None:
    orders: list[Json] = []
    changed: list[Json] = []
    gone: list[Json] = []
    for merge in merges:
        merged, before = merge.result(), {line["line"]: line for line in merge.stored.lines}
        orders.append(merged.order)
        changed += [line for line in merged.lines if line != before.pop(line["line"], None)]
        gone += before.values()
    await db.execute(SQL["save_orders"], orders)
    await db.execute(SQL["save_lines"], changed)
    await db.execute(SQL["delete_lines"], gone)
