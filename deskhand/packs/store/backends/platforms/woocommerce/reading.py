"""A WooCommerce order in the shape that all platforms share."""

from collections.abc import Sequence
from decimal import Decimal

from deskhand.packs.store.backends.platforms.records import ZERO, ShopLine, ShopOrder
from deskhand.packs.store.backends.platforms.woocommerce.resources import (
    Customer,
    LineItem,
    Order,
    Refund,
)
from deskhand.packs.store.backends.platforms.woocommerce.shares import rounded
from deskhand.packs.store.backends.platforms.woocommerce.shipping import parcels_of, status_of
from deskhand.packs.store.records.status import is_custom
from deskhand.sdk.money import exact
from deskhand.sdk.text import one_spelling


def as_shop_order(order: Order, refunds: Sequence[Refund], account: Customer | None) -> ShopOrder:
    status, parcels, currency = status_of(order), parcels_of(order), order.currency
    is_sent = None if is_custom(status) else status in ("shipped", "delivered")
    items = [item for item in order.line_items if item.quantity > 0]
    taxes = rounded((item.total_tax for item in items), currency)
    sent_at = max(filter(None, (one.shipped_at for one in parcels)), default=None)
    shipping = order.shipping_total + (order.shipping_tax if order.prices_include_tax else ZERO)
    fee_tax = sum((fee.total_tax for fee in order.fees), ZERO)
    fees = sum((fee.total + fee.total_tax for fee in order.fees), ZERO)
    return ShopOrder(
        id=str(order.id),
        number=f"#{order.number.lstrip('#')}",
        owners=_owners(order, account),
        status=status,
        may_have_arrived=status == "shipped" or is_custom(status),
        lines=[
            _line(order, item, tax, refunds, is_sent=is_sent)
            for item, tax in zip(items, taxes, strict=True)
        ],
        parcels=parcels,
        ordered_at=order.date_created_gmt,
        shipped_at=(sent_at or order.date_completed_gmt) if is_sent else None,
        address=order.shipping.on_one_line(),
        payment_method=order.payment_method_title or None,
        currency=currency,
        shipping=exact(shipping, currency),
        tax=exact(order.total_tax, currency) - exact(fee_tax, currency),
        fees=exact(fees, currency),
        total=exact(order.total, currency),
        paid=exact(order.paid, currency),
        refunded=refunded(order, refunds),
    )


def refunded(order: Order, refunds: Sequence[Refund]) -> Decimal:
    """A mere record counts too. That is how staff enter what they have paid by other means."""
    return exact(sum((refund.amount for refund in refunds), ZERO), order.currency)


def _owners(order: Order, account: Customer | None) -> frozenset[str]:
    emails = [order.billing.email]
    if account and account.id == order.customer_id:
        emails.append(account.email)
    ids = [str(order.customer_id)] if order.customer_id else []
    return frozenset([*ids, *(one_spelling(email) for email in emails if "@" in email)])


def _line(
    order: Order, item: LineItem, tax: Decimal, refunds: Sequence[Refund], *, is_sent: bool | None
) -> ShopLine:
    """Prices are as the customer saw them, so with their tax if the shop's include it."""
    before, after = item.subtotal, item.total
    if order.prices_include_tax:
        before, after = before + item.subtotal_tax, after + item.total_tax
    before, after = exact(max(before, after), order.currency), exact(after, order.currency)
    back = sum(
        abs(one.quantity)
        for refund in refunds
        for one in refund.line_items
        if one.line_id == str(item.id)
    )
    per_unit = 1 if item.is_in_units else item.quantity  # 1.5 metres are one piece
    quantity = int(item.quantity / per_unit)
    return ShopLine(
        id=str(item.id),
        variant_id=str(item.variation_id or item.product_id or "") or None,
        sku=item.sku,
        name=item.name,
        quantity=quantity,
        refunded=min(quantity, int(back / per_unit)),
        unit_price=before / quantity,
        discount=before - after,
        tax=tax,
        is_sent=is_sent,
    )
