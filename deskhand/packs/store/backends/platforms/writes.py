"""The writes that a platform may be asked to make. Units are counted by the id of their line."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from decimal import Decimal
from typing import Annotated

from pydantic import Field, StringConstraints

from deskhand import Args
from deskhand.packs.store.backends.platforms.records import ShopCustomer, ShopOrder

Part = Annotated[str, StringConstraints(strip_whitespace=True, max_length=100)]
Needed = Annotated[Part, StringConstraints(min_length=1)]
_REGION_CODE = re.compile(r"[A-Za-z0-9]{0,3}|[A-Z0-9 -]{4,6}")  # such as on, NSW, JP-13 or Q ROO


class AddressParts(Args, frozen=True):
    recipient: Part = Field(default="", description="Only if that changes too")
    street: Needed
    unit: Part = ""
    city: Needed
    region: Part = Field(default="", description="Its code, such as NY, if the country has any")
    postcode: Part = ""
    country: Annotated[str, StringConstraints(pattern="^[A-Za-z]{2}$", to_upper=True)] = Field(
        description="Its two-letter code"
    )

    @property
    def is_coded(self) -> bool:
        """Given a region's name, Shopify refuses it, and WooCommerce finds no tax rate for it."""
        return bool(_REGION_CODE.fullmatch(self.region))

    def on_one_line(self) -> str:
        return ", ".join(filter(None, self.model_dump().values()))


@dataclass(frozen=True, kw_only=True)
class Refund:
    """Exactly `amount` goes back. It may be less than the units are worth, by a restocking fee."""

    order: ShopOrder
    units: Mapping[str, int]  # none for a goodwill
    amount: Decimal
    shipping: Decimal  # the part of the amount that is for shipping, with its tax
    are_sent: bool  # otherwise the units are cancelled, and go back into stock
    return_number: str | None = None  # of the return that brought them back


@dataclass(frozen=True, kw_only=True)
class Cancellation:
    """Of a whole order. `amount` is all that is left of its payment."""

    order: ShopOrder
    amount: Decimal


@dataclass(frozen=True)
class Swap:
    line_id: str
    variant_id: str  # of what is sent in their place
    count: int


@dataclass(frozen=True, kw_only=True)
class Exchange:
    """Of units that have been sent. `amount` is negative if the customer is to pay."""

    order: ShopOrder
    swaps: Sequence[Swap]
    amount: Decimal
    return_number: str | None = None


@dataclass(frozen=True)
class NewAddress:
    order: ShopOrder
    address: AddressParts


@dataclass(frozen=True)
class NewDefaultAddress:
    customer: ShopCustomer
    address: AddressParts


ShopWrite = Refund | Cancellation | Exchange | NewAddress | NewDefaultAddress


@dataclass(frozen=True, kw_only=True)
class Return:
    """Goods that the customer has been asked to send back."""

    order: ShopOrder
    number: str  # Deskhand's own, by which it is found again
    units: Mapping[str, int]
    swaps: Sequence[Swap] = ()
