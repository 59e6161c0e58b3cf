"""Adds gift cards to the store: a table, a tool and a skill. See docs/packs.md."""

from decimal import Decimal
from pathlib import Path

from deskhand import Args, Context, Money, NotFound, Pack, Result, Voice, tool


class Balance(Result):
    amount: Decimal
    currency: str

    def render(self, say: Voice) -> str:
        return say("gift_card.balance", amount=Money(self.amount, self.currency))


@tool(backend="gift_cards")
async def query_gift_card(ctx: Context, args: Args) -> Balance:
    """Look up the customer's gift card. Gives amount and currency."""
    row = await ctx.db.fetchrow("SELECT * FROM gift_cards WHERE customer_id = $1", ctx.customer_id)
    if row is None:
        raise NotFound("gift_card.none")
    return Balance(**row)


PACK = Pack(
    name="gift-cards", extends="store", folder=Path(__file__).parent, tools=[query_gift_card]
)
