"""A platform's order as the store's own."""

from decimal import Decimal

from deskhand import Context, Verdict, Write
from deskhand.packs.store.backends.live_orders import LiveLine, LiveOrder, joined
from deskhand.packs.store.backends.platforms.records import ShopLine, ShopOrder, ShopParcel
from deskhand.packs.store.records.effects import lines_in
from deskhand.packs.store.records.order import Order
from deskhand.packs.store.records.parcel import Parcel, Scan, Unscanned
from deskhand.sdk.text import clean

_LONGEST_NAME = 170  # which leaves room for a line's number
_CATALOGUE = "SELECT shop_variant_id, sku FROM store.products WHERE shop_variant_id = ANY($1)"


class _Line(LiveLine):
    line: int
    shop_line_id: str


class _Order(LiveOrder):
    status: str  # type: ignore[assignment]  # a platform has more of them than a connector
    paid: Decimal
    fees: Decimal
    owners: frozenset[str]
    may_have_arrived: bool

    @property
    def amount_paid(self) -> Decimal:
        return self.paid

    @property
    def amount_in_fees(self) -> Decimal:
        return self.fees


async def as_order(ctx: Context, order: ShopOrder) -> Order:
    skus = await _skus(ctx, order)
    tracked = [parcel for parcel in order.parcels if parcel.tracking_no]
    on_their_way = [parcel for parcel in tracked if parcel.status != "delivered"]
    live = _Order(
        order_id=order.number,
        owners=order.owners,
        status=order.status,
        may_have_arrived=order.may_have_arrived,
        items=[_line(line, skus[line.id]) for line in order.lines],
        currency=order.currency,
        total=order.total,
        paid=order.paid,
        refunded=order.refunded,
        shipping=order.shipping,
        tax=order.tax,
        fees=order.fees,
        ordered_at=order.ordered_at,
        shipped_at=order.shipped_at,
        delivered_at=order.delivered_at,
        tracking_no=next((parcel.tracking_no for parcel in on_their_way or tracked), None),
        address=order.address,
        payment_method=order.payment_method,
    )
    return await joined(ctx, live, {_number(line): skus[line.id] for line in order.lines})


def with_skus_noted(verdict: Verdict, order: Order) -> Verdict:
    """Its lines keep these SKUs whenever it is judged again, whatever the shop calls them by then."""
    lines = lines_in(verdict.effect)
    noted = {line.shop_line_id: line.sku for line in order.items if line.line in lines}
    return verdict.model_copy(update={"inputs": verdict.inputs | {"shop_skus": noted}})


async def _skus(ctx: Context, order: ShopOrder) -> dict[str, str]:
    """By the line's id. Units are chosen by SKU, so different goods must never share one."""
    rows = await ctx.db.fetch(_CATALOGUE, [line.variant_id for line in order.lines])
    listed = {row["shop_variant_id"]: row["sku"] for row in rows}
    offered = ctx.verdict if isinstance(ctx, Write) else None
    noted: dict[str, str] = offered.inputs.get("shop_skus", {}) if offered else {}
    skus: dict[str, str] = {}
    goods: dict[str, str] = {}
    for line in sorted(order.lines, key=lambda line: (line.id not in noted, _number(line))):
        sku = noted.get(line.id) or listed.get(line.variant_id) or _tidy(line.sku) or _name(line)
        its_goods = line.variant_id or line.name
        is_taken = goods.setdefault(sku, its_goods) != its_goods
        skus[line.id] = f"{_tidy(sku)} ({_number(line)})" if is_taken else sku
    return skus


def _number(line: ShopLine) -> int:
    """From its id, so that no edit of the order can give it to another line."""
    return int(line.id.rpartition("/")[2])


def _name(line: ShopLine) -> str:
    return _tidy(line.name) or str(_number(line))


def _tidy(text: str) -> str:
    return " ".join(clean(text).split())[:_LONGEST_NAME]


def _line(line: ShopLine, sku: str) -> _Line:
    return _Line(
        line=_number(line),
        shop_line_id=line.id,
        sku=sku,
        name=_name(line),
        quantity=line.quantity,
        unit_price=line.unit_price,
        refunded=line.refunded,
        discount=line.discount,
        tax=line.tax,
        sent=line.is_sent,
    )


def as_parcel(ctx: Context, order: ShopOrder, parcel: ShopParcel) -> Parcel:
    known = {"tracking_no": parcel.tracking_no, "order_id": order.number, "carrier": parcel.carrier}
    if parcel.status == "unknown":
        return Unscanned(**known, updated_at=ctx.now)
    scans = sorted(parcel.scans, key=lambda scan: scan.at)
    news = [parcel.shipped_at, parcel.delivered_at, *(scan.at for scan in scans)]
    return Parcel(
        **known,
        status=parcel.status,
        location=scans[-1].location if scans else None,
        expected_at=parcel.expected_at,
        updated_at=max(filter(None, news), default=ctx.now),
        events=[Scan(**vars(scan)) for scan in scans if scan.status != "unknown"],
    )
