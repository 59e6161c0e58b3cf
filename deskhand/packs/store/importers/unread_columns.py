"""Columns of a file of orders or customers that are not understood. Money among them is never passed over."""

import re
from collections import defaultdict

from deskhand import InvalidInput
from deskhand.packs.store.importers.cells import spec_name
from deskhand.sdk.importing import Row, Table, is_blank, numbers_in
from deskhand.sdk.money import currency_symbols

_MOST_SAMPLES = 20
_NO = {"no", "n", "false", "否", "未退款", "无退款", "not refunded"}

# Each is searched for in a heading as `spec_name` writes it.
_MONEY_BACK = re.compile(
    "refund|returned|reimburs|charge_?back|credited|credit_(note|memo)|repaid|paid_back|money_back"
    "|退[款货还回]|已退|赔付|补偿|返[还现]"
)
_CHARGE = re.compile(
    "discount|coupon|voucher|promo|rebate|saving|total|amount|paid|payment|charge|price|adjust"
    "|gift|credit|deposit|balance|shipping|freight|postage|handling|dut(y|ies)"
    "|(^|_)(tax(es)?|vat|gst|hst|pst|fees?|tips?|net|gross|sum|off)(_|$)|[价费税额券款折]|优惠|红包|抵扣|[合总小]计"
)
# What the customer did not pay, and Shopify's breakdown of its `Taxes`.
_HARMLESS = re.compile(
    "^(unit_|item_|product_)?cost|cogs|profit|margin|commission|wholesale|supplier|compare_at|msrp"
    "|rrp|tax_[0-9]_value|(list|original|regular)_price|成本|进[货价]|采购|利润|毛利|佣金|原价|吊牌价|划线价"
)
_NO_MONEY = re.compile(
    "(^|_)(id|number|code|ref|references?|zip|postcode|phone|sku|date|time|days|name|address[0-9]?"
    "|street|notes|tags|comments?|weight|kg|lbs?|length|width|height|size|volume|rating|version"
    "|latitude|longitude)(_|$)|_(no|at)$|^note|号|码|电话|手机|邮编|时间|日期|重量|尺寸|体积|备注"
)
_MONEY = re.compile(rf"[.,]\d\d(?!\d)|[￥元円{currency_symbols()}]|\b[A-Z]{{3}}\b")


class UnreadColumns:
    """Sees each row as it is read, and judges the columns at the end."""

    def __init__(self, table: Table, *, has_fixed_headings: bool = False) -> None:
        self._job, self._has_fixed_headings = table.job, has_fixed_headings
        self._watched = [h for h in table.other_places if not _HARMLESS.search(spec_name(h))]
        self._samples: dict[str, set[str]] = defaultdict(set)

    def see(self, row: Row) -> Row:
        if not self._watched:
            return row
        for heading, text in row.others(self._watched).items():
            if text not in self._samples[heading] and _says_something(text):
                self._samples[heading].add(text)
                if len(self._samples[heading]) == _MOST_SAMPLES:
                    self._watched.remove(heading)
        return row

    def check(self, *, has_totals: bool, has_refunds: bool) -> None:
        """A total shows up any charge or discount that was missed. Nothing shows up a refund."""
        risky = []
        for heading, samples in self._samples.items():
            name, figures = spec_name(heading), self._figures(heading)
            if _MONEY_BACK.search(name):  # a refund's date or reason shows that there was one
                matters = bool(figures or (samples and not has_refunds))
            elif _CHARGE.search(name):
                matters = bool(figures) and not has_totals
            else:
                matters = any(map(_MONEY.search, figures))
            if matters:
                risky.append(heading)
        if risky:
            raise InvalidInput(
                f"{self._job.path} has columns that are not understood, and could change what is "
                f"refunded: {', '.join(risky)}. Nothing was imported. Say what each is with "
                f'--column "NAME={risky[0]}", where NAME is total_refunded, discount, tax, shipping, '
                f'order_discount or order_total, or leave it out with --ignore "{risky[0]}".'
            )
        self.report()

    def report(self) -> None:
        if unread := ", ".join(filter(self._figures, self._samples)):
            self._job.report.note(f"These columns of figures were not read: {unread}.")
        # Under a heading of the shop's own, any of them may be a delivery date or an email address.
        others = [h for h, samples in self._samples.items() if samples and not self._figures(h)]
        if others and not self._has_fixed_headings:
            self._job.report.note(
                f"These columns were not read: {', '.join(others)}. "
                "If Deskhand needs one, say which it is with --column NAME=HEADING."
            )

    def _figures(self, heading: str) -> list[str]:
        if _NO_MONEY.search(spec_name(heading)):
            return []
        return list(filter(_is_figure, self._samples[heading]))


def _says_something(text: str) -> bool:
    values = numbers_in(text.rstrip("%％"))
    return any(values.values()) if values else not (is_blank(text) or text.lower() in _NO)


def _is_figure(text: str) -> bool:
    return bool(numbers_in(text.strip("()%％折 ")))
