"""What calls to the models cost, at the prices in the settings."""

from collections.abc import Iterable
from decimal import Decimal

from deskhand.core.events import ModelCalled
from deskhand.settings import Settings


def cost_of(calls: Iterable[ModelCalled], settings: Settings) -> Decimal | None:
    """None if a price that is needed is not set."""
    total = Decimal(0)
    for call in calls:
        prices = (
            (settings.price_fallback_input, settings.price_fallback_output)
            if call.is_fallback
            else (settings.price_input, settings.price_output)
        )
        for tokens, price in zip((call.prompt_tokens, call.completion_tokens), prices, strict=True):
            if tokens and price is None:
                return None
            total += tokens * (price or 0)
    return total / 1_000_000
