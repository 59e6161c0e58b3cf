"""Our own format for orders: a row a line."""

from collections.abc import Mapping
from decimal import Decimal

from deskhand import InvalidInput
from deskhand.packs.store.importers.cells import name_in
from deskhand.packs.store.importers.headings import (
    CURRENCY,
    CUSTOMER_ID,
    ORDER_ID,
    PRODUCT_NAME,
    SKU,
)
from deskhand.packs.store.importers.orders.lines import (
    Line,
    discount_in,
    order_id_in,
    payment_in,
    quantity_in,
)
from deskhand.packs.store.records.order import as_owner
from deskhand.sdk.importing import BadRow, Layout, Row, key_of

# Any other heading of these columns may be of the whole order.
OF_A_LINE = {
    "discount": ["line discount", "item discount", "商品优惠", "单品优惠"],
    "tax": ["line tax", "item tax"],
}

LAYOUT = Layout(
    name="Deskhand orders",
    columns={
        "order_id": [*ORDER_ID, "order"],
        "customer_id": [*CUSTOMER_ID[:3], "customer email", "email", *CUSTOMER_ID[3:]],
        "status": ["status", "order status", "订单状态", "状态"],
        "ordered_at": [
            *("ordered at", "order date", "created at", "date"),
            *("下单时间", "下单日期", "订单时间", "订单日期", "创建时间"),
        ],
        "delivered_at": [
            *("delivered at", "delivery date", "delivered on", "delivered date", "date delivered"),
            *("签收时间", "签收日期", "送达时间", "送达日期", "收货时间", "收货日期"),
        ],
        "tracking_no": ["tracking no", "tracking number", "运单号", "快递单号", "物流单号"],
        "sku": SKU,
        "name": PRODUCT_NAME,
        "quantity": ["quantity", "qty", "数量", "购买数量", "商品数量"],
        "unit_price": ["unit price", "price", "单价", "商品单价", "价格"],
        "currency": CURRENCY,
        "address": ["address", "shipping address", "收货地址", "地址"],
        "payment_method": ["payment method", "paid with", "支付方式", "付款方式"],
        "opened": ["opened", "已拆封", "是否拆封", "拆封"],
        "shipped_at": [
            *("shipped at", "ship date", "shipped date", "shipping date", "date shipped"),
            *("dispatched at", "dispatch date", "fulfilled at", "发货时间", "发货日期"),
        ],
        "discount": [
            *OF_A_LINE["discount"],
            *("discount", "discount amount", "discounts", "优惠金额", "折扣金额", "优惠", "折扣"),
        ],
        "tax": [
            *OF_A_LINE["tax"],
            *("tax", "tax amount", "taxes", "sales tax", "vat", "vat amount", "gst"),
            *("税额", "税费", "税金", "税"),
        ],
        "taxable": ["taxable", "是否计税", "应税"],
        "final_sale": ["final sale", "non returnable", "不可退换", "不退不换", "不可退货"],
        "sent": ["sent", "shipped", "fulfilled", "是否发货", "已发货"],
        "refunded_quantity": [
            *("refunded quantity", "refunded qty", "quantity refunded", "qty refunded"),
            *("refund quantity", "returned quantity", "quantity returned", "returned qty"),
            *("退款数量", "退货数量", "已退数量"),
        ],
        "order_discount": [
            *("order discount", "cart discount", "coupon discount", "coupon amount"),
            *("订单优惠", "订单优惠金额", "订单折扣", "整单优惠", "店铺优惠", "优惠券金额"),
        ],
        "total_discount": [
            "total discount",
            "total discounts",
            "discount total",
            "优惠总额",
            "总优惠",
        ],
        "shipping": [
            *(
                "shipping cost",
                "shipping fee",
                "shipping amount",
                "shipping total",
                "total shipping",
            ),
            *("shipping charge", "shipping price", "shipping", "delivery fee", "delivery charge"),
            *("postage", "freight", "运费", "邮费", "快递费", "配送费", "买家应付邮费"),
        ],
        "order_tax": ["order tax", "total tax", "tax total", "订单税额", "订单税费", "总税额"],
        "order_total": [
            *("order total", "grand total", "order amount", "order total amount", "order value"),
            *("订单金额", "订单总额", "订单总金额", "订单总价", "应付金额"),
        ],
        "total_paid": [
            "total paid",
            "订单实付金额",
            "amount paid",
            "paid amount",
            "买家实际支付金额",
        ],
        "total": [
            *("total", "total amount", "total price", "amount"),
            *("实付金额", "实付款", "实付", "支付金额", "总金额", "总价", "合计", "金额"),
        ],
        "line_total": ["line total", "item total", "line amount", "小计"],
        "total_refunded": ["total refunded", "refunded total", "total refund", "订单退款金额"],
        "refunded_amount": [
            *(
                "refunded amount",
                "amount refunded",
                "refund amount",
                "refunded",
                "refunds",
                "refund",
            ),
            *("退款金额", "已退款金额", "已退金额", "退款"),
        ],
        "payment_status": ["payment status", "financial status", "支付状态", "付款状态"],
    },
    required=["order_id", "customer_id", "status", "name", "quantity", "unit_price"],
    numbers=[
        *("unit_price", "discount", "tax", "order_discount", "total_discount", "shipping"),
        *("order_tax", "order_total", "total_paid", "total", "total_refunded", "refunded_amount"),
        "line_total",
    ],
    dates=["ordered_at", "shipped_at", "delivered_at"],
)

_STATUSES = {
    word: words[0]
    for words in (
        ["pending", "processing", "unfulfilled", "待发货", "未发货", "待处理", "处理中"],
        ["unpaid"],
        ["shipped", "dispatched", "intransit", "已发货", "运输中", "待收货"],
        ["delivered", "已签收", "已送达", "已收货", "已完成", "交易成功"],
        ["cancelled", "canceled", "已取消", "取消", "交易关闭"],
        ["refunded", "已退款", "退款成功"],
    )
    for word in words
}


_SENT = {"sent": True, "fulfilled": True} | {
    word: status in ("shipped", "delivered")
    for word, status in _STATUSES.items()
    if status != "unpaid"
}


def statuses_with(own: Mapping[str, str]) -> dict[str, str]:
    """Our words and the shop's. None is guessed: an order "on hold" may be paid for, or sent."""
    known = sorted(set(_STATUSES.values()))
    for word, status in own.items():
        if key_of(status) not in known or not key_of(word):
            raise InvalidInput(
                f"--status {word}={status} needs a word and one of: {', '.join(known)}."
            )
    return _STATUSES | {key_of(word): key_of(status) for word, status in own.items()}


def parse(row: Row, statuses: Mapping[str, str] = _STATUSES) -> Line:
    currency = row.currency("currency", "unit_price")
    quantity, status = quantity_in(row), _status_in(row, statuses)
    line = Line(
        row_no=row.number,
        order_id=order_id_in(row),
        sku=row.id("sku"),
        name=row.need("name", name_in(row, "name") or row.id("sku")),
        quantity=quantity,
        unit_price=row.need("unit_price", row.money("unit_price", currency)),
        currency=currency,
        customer_id=as_owner(row.id("customer_id")),
        status=status,
        ordered_at=row.time("ordered_at"),
        delivered_at=row.time("delivered_at"),
        tracking_no=row.id("tracking_no"),
        address=row.text("address") or None,
        payment_method=name_in(row, "payment_method") or None,
        opened=row.flag("opened"),
        discount=discount_in(row, "discount", currency),
        tax=row.money("tax", currency),
        is_taxable=row.flag("taxable"),
        is_final_sale=row.flag("final_sale"),
        is_sent=row.flag("sent", _SENT),
        refunded_units=_refunded_units(row, quantity),
        line_total=row.money("line_total", currency),
        amount=row.money("total", currency),
        amount_refunded=row.deduction("refunded_amount", currency),
        shipped_at=row.time("shipped_at"),
        order_discount=discount_in(row, "order_discount", currency),
        all_discounts=row.deduction("total_discount", currency),
        shipping=row.money("shipping", currency),
        order_tax=row.money("order_tax", currency),
        total=row.money("order_total", currency),
        paid=row.money("total_paid", currency),
        refunded=row.deduction("total_refunded", currency),
        payment=payment_in(row, "payment_status"),
    )
    if status == "refunded":
        status = "delivered" if line.delivered_at else "cancelled"
        line = line._replace(status=status, payment="refunded")
    if status == "unpaid":
        line = line._replace(status="pending", payment="unpaid")
    return line if line.line_total is None else _at_its_total(line, line.line_total, row)


def _status_in(row: Row, statuses: Mapping[str, str]) -> str | None:
    try:
        return row.choice("status", statuses)
    except BadRow as error:
        remedy = "Say which it means with --status WORD=STATUS."
        raise BadRow(f"{str(error).rstrip('.')}. {remedy}", error.column) from None


def _at_its_total(line: Line, charged: Decimal, row: Row) -> Line:
    """A line that cost less than its price had a discount, whether or not the file lists one."""
    price = (line.quantity or 0) * (line.unit_price or Decimal(0))
    net = price - (line.discount or 0)
    rounding = Decimal("0.005") * (line.quantity or 0)
    if any(abs(charged - total) <= rounding for total in (price, net, net + (line.tax or 0))):
        return line
    if charged < price and not line.discount:
        return line._replace(discount=price - charged)
    raise row.bad(
        "line_total", f"the line comes to {net}, not {charged}. Correct it, or use --ignore."
    )


def _refunded_units(row: Row, quantity: int) -> int | None:
    if not row.text("refunded_quantity"):
        return None
    units = abs(row.integer("refunded_quantity") or 0)
    if units > quantity:
        raise row.bad("refunded_quantity", f"{units} is more than the {quantity} ordered.")
    return units
