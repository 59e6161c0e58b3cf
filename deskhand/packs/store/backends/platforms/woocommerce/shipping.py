"""How far an order has got. WooCommerce itself knows neither parcels nor deliveries."""

from datetime import UTC, datetime
from typing import Any

from deskhand.packs.store.backends.platforms.records import ShopParcel, ShopStatus
from deskhand.packs.store.backends.platforms.woocommerce.resources import Order, listed
from deskhand.packs.store.records.status import CALLED_OFF, custom_status

_TRACKING = "_wc_shipment_tracking_items"  # of Shipment Tracking, and the plugins that follow it
_OPEN = ("pending", "on-hold", "processing")


def status_of(order: Order) -> ShopStatus:
    match order.status:
        case "cancelled":
            return "cancelled"
        case "failed" if not order.paid:  # one that was paid all the same is for staff to read
            return "payment_failed"
        case "delivered":  # a plugin's, as is "shipped"
            return "delivered"
        case "completed" | "shipped":
            return "shipped"
    if parcels_of(order) or (order.date_completed_gmt and order.status not in _OPEN):
        return "shipped"
    # "refunded" takes the place of any earlier status, so it does not say whether goods left.
    return "pending" if order.status in _OPEN else custom_status(order.status)


def is_surely_unsent(order: Order) -> bool:
    """Only staff know what a status of the shop's own, such as "packed", means."""
    return order.status in _OPEN and not parcels_of(order)


def can_be_closed(order: Order) -> bool:
    """Of one that was unsent when we began to cancel it. Our own refund makes it "refunded"."""
    return status_of(order) in ("pending", *CALLED_OFF, custom_status("refunded"))


def parcels_of(order: Order) -> list[ShopParcel]:
    return [
        ShopParcel(
            tracking_no=str(item["tracking_number"]).strip(),
            carrier=str(
                item.get("tracking_provider") or item.get("custom_tracking_provider") or ""
            ),
            shipped_at=_time(item.get("date_shipped")),
        )
        for meta in order.meta_data
        if meta.key == _TRACKING
        for item in listed(meta.value)
        if isinstance(item, dict) and item.get("tracking_number")
    ]


def _time(seconds: Any) -> datetime | None:
    is_time = str(seconds).isdecimal() and 0 < int(seconds) < 2**32
    return datetime.fromtimestamp(int(seconds), UTC) if is_time else None
