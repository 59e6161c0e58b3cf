"""Fitting each of the store's tools to the backend that carries it out."""

from collections.abc import Collection
from dataclasses import replace
from functools import partial

from deskhand import Settings, Tool, WriteTool
from deskhand.packs.store.backends import backend_for
from deskhand.packs.store.backends.connectors import ORDERS, WRITES, within_its_limits
from deskhand.packs.store.backends.live_orders import LiveOrder
from deskhand.packs.store.backends.staff import caution
from deskhand.packs.store.records.changes import CHANGES
from deskhand.packs.store.verdicts.goods_first import judged_again
from deskhand.sdk.backends import Live


def _adapt(
    tool: Tool | WriteTool, connected: Collection[str], settings: Settings
) -> Tool | WriteTool | None:
    backend = backend_for(settings, connected)
    if not isinstance(tool, WriteTool):
        return replace(tool, local=False) if backend.is_remote else tool
    if tool.result not in CHANGES:
        return tool
    if tool.sender and tool.name in WRITES:
        tool = within_its_limits(tool)
    # Even one that is no task today may have tasks open from before a backend was connected.
    return backend.carrying_out(replace(judged_again(tool), caution=partial(caution, backend)))


LIVE = Live(
    records={ORDERS: LiveOrder},
    writes=WRITES,
    priced=["apply_refund", "give_goodwill"],
    unsent=["skus", "refund_to"],
    adapt=_adapt,
    named=["order_id"],
)
