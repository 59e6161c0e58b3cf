"""The figures of the shop's policy, read from a TOML file."""

import unicodedata
from decimal import Decimal
from functools import cache, lru_cache
from pathlib import Path
from typing import Annotated, Any, Literal

from babel.numbers import is_currency
from pydantic import AfterValidator, BeforeValidator, Field

from deskhand import Json, Settings
from deskhand.packs.store.records.pricing import Charges, ShippingRefund
from deskhand.packs.store.settings import StoreSettings
from deskhand.sdk.files import Written, parse_toml, read_text, validated
from deskhand.sdk.importing import numbers_in
from deskhand.sdk.text import Language, digest

DEFAULTS = Path(__file__).parents[1] / "policy.toml"
CUSTOMER_DAYS = 30  # that a customer's limit covers

_ORDERS_A_CUSTOMER = 5  # a customer's default limit, in limits for one order


def _amount(value: object) -> object:
    """Also as text with a sign or thousands marks, where that has one reading: "¥1,500.00"."""
    values = set(numbers_in(value).values()) if isinstance(value, str) else set()
    if len(values) > 1:
        raise ValueError(f"{value!r} could be {' or '.join(map(str, sorted(values)))}; write one")
    return values.pop() if values else value


def _currency(name: str) -> str:
    """A misspelt code would leave the currency that was meant at its default limit."""
    if name.lower() != "other" and not is_currency(name.upper()):
        raise ValueError("it is no currency's code; write one such as CNY, or `other`")
    return name


Exclusion = Literal["opened", "activated", "always", "never"]
Limit = Annotated[Decimal, Field(ge=0), BeforeValidator(_amount)]
Limits = dict[Annotated[str, AfterValidator(_currency)], Limit]
Percent = Annotated[
    Decimal, Field(ge=0, le=100), BeforeValidator(lambda value: str(value).rstrip(" %"))
]
Texts = Annotated[
    dict[Language, str],
    BeforeValidator(
        lambda value: {"en": value} if isinstance(value, str) and value else value or {}
    ),
]
Payer = Literal["customer", "shop"]


class ReturnsPolicy(Written, frozen=True):
    days: int = Field(ge=0, le=3650)
    days_in_transit: int = Field(ge=0, le=365)
    excluded: dict[str, Exclusion]
    final_sale: list[str]
    restocking_fee_percent: Percent
    store_credit: Literal["allowed", "never", "only"]
    refund_when: Literal["received", "approved"]
    keep_up_to: Limits
    instructions: Texts = Field(exclude=True)  # they decide nothing, so are no part of the version


class ShippingPolicy(Written, frozen=True):
    refunded: ShippingRefund
    return_paid_by: Payer


class CancellationsPolicy(Written, frozen=True):
    partial: bool


class WritesPolicy(Written, frozen=True):
    carried_out_by: Literal["staff", "deskhand"] | None = None  # by where the order came from


class WarrantyPolicy(Written, frozen=True):
    months: int = Field(ge=0, le=1200)


class Policy(Written, frozen=True):
    returns: ReturnsPolicy
    shipping: ShippingPolicy
    cancellations: CancellationsPolicy
    writes: WritesPolicy
    warranty: WarrantyPolicy
    limits: Limits
    customer_limits: Limits

    @property
    def version(self) -> str:
        """It follows from the figures, so no edit can forget to change it."""
        return digest(self.model_dump(mode="json"))[:12]

    @property
    def charges(self) -> Charges:
        return Charges(self.returns.restocking_fee_percent, self.shipping.refunded)

    def limit_for(self, currency: str) -> Decimal:
        return _own_limit(self.limits, currency, _default_limits().get(currency, Decimal(0)))

    def customer_limit_for(self, currency: str) -> Decimal:
        usual = _ORDERS_A_CUSTOMER * self.limit_for(currency)
        return _own_limit(self.customer_limits, currency, usual)

    def keep_limit_for(self, currency: str) -> Decimal:
        return _own_limit(self.returns.keep_up_to, currency, Decimal(0))

    def return_parcel_payer(self, *, is_faulty: bool) -> Payer:
        return "shop" if is_faulty else self.shipping.return_paid_by

    def is_final_sale(self, *names: str | None) -> bool:
        """By a SKU or a product's id."""
        listed = {name.strip().casefold() for name in self.returns.final_sale}
        return any(name.casefold() in listed for name in names if name)

    def exclusion_for(self, category: str | None) -> Exclusion:
        excluded = {name.strip().casefold(): when for name, when in self.returns.excluded.items()}
        return excluded.get((category or "").casefold(), "never")


def _own_limit(limits: Limits, currency: str, default: Decimal) -> Decimal:
    named = {name.upper(): limit for name, limit in limits.items()}
    return named.get(currency, named.get("OTHER", default))


@cache
def _default_limits() -> dict[str, Decimal]:
    path = DEFAULTS.with_name("limits.toml")
    table = parse_toml(path.read_text("utf-8"), path)
    return {code: Decimal(limit) for limit, codes in table.items() for code in codes.split()}


def default_policy() -> Policy:
    return _parse("", DEFAULTS)


def policy_for(settings: Settings) -> Policy:
    """Read afresh each time, so that an edit applies to the next verdict."""
    path = settings.of(StoreSettings).policy
    return _parse(read_text(path), path) if path else default_policy()


@lru_cache(maxsize=8)
def _parse(text: str, path: Path) -> Policy:
    defaults = parse_toml(DEFAULTS.read_text("utf-8"), DEFAULTS)
    return validated(Policy, _overlay(defaults, parse_toml(text, path)), path)


def _overlay(base: Json, changes: Json) -> Json:
    merged = dict(base)
    known = {name.casefold(): name for name in base}
    for written, given in changes.items():
        name = known.get(written.casefold(), written)
        value: Any = (
            unicodedata.normalize("NFKC", given).strip().lower()
            if isinstance(given, str) and name != "instructions"
            else given
        )
        # `[Returns]` and `[returns.excluded]` are two tables to TOML, and one to us.
        is_table = isinstance(value, dict) and isinstance(merged.get(name), dict)
        merged[name] = _overlay(merged[name], value) if is_table else value
    return merged
