"""Where an order's parcel is, by the carrier's scans."""

from deskhand import Args, Context, Id, tool
from deskhand.packs.store.backends import backend_of
from deskhand.packs.store.records.parcel import Parcel


class ParcelArgs(Args, frozen=True):
    tracking_no: Id


@tool(backend="carrier", local=True)
async def query_logistics(ctx: Context, args: ParcelArgs) -> Parcel:
    """Ask the carrier where a parcel is and when it is expected, by the order's tracking_no."""
    return await backend_of(ctx).parcel(ctx, args.tracking_no)
