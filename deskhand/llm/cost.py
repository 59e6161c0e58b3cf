"""What calls to the models cost, at the prices in the settings."""

from collections.abc import Iterable
from decimal import Decimal

from deskhand.core.events import ModelCalled
from deskhand.core.model import Record
from deskhand.settings import Settings


class Tokens(Record, frozen=True):
    """By the price that each kind has."""

    input_tokens: int = 0
    output_tokens: int = 0
    fallback_input_tokens: int = 0
    fallback_output_tokens: int = 0

    @property
    def total(self) -> int:
        return sum(count for _, count in self)

    def cost(self, settings: Settings) -> Decimal | None:
        """None if a price that is needed is not set."""
        total = Decimal(0)
        for count, price in (
            (self.input_tokens, settings.price_input),
            (self.output_tokens, settings.price_output),
            (self.fallback_input_tokens, settings.price_fallback_input),
            (self.fallback_output_tokens, settings.price_fallback_output),
        ):
            if count and price is None:
                return None
            total += count * price if count and price else 0
        return total / 1_000_000


def cost_of(calls: Iterable[ModelCalled], settings: Settings) -> Decimal | None:
    main: list[ModelCalled] = []
    fallback: list[ModelCalled] = []
    for call in calls:
        (fallback if call.is_fallback else main).append(call)
    return Tokens(
        input_tokens=sum(call.prompt_tokens for call in main),
        output_tokens=sum(call.completion_tokens for call in main),
        fallback_input_tokens=sum(call.prompt_tokens for call in fallback),
        fallback_output_tokens=sum(call.completion_tokens for call in fallback),
    ).cost(settings)
