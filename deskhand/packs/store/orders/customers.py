"""A customer's profile, as they are told of it."""

from deskhand import Args, Context, Result, Voice, tool
from deskhand.packs.store.backends import find_customer
from deskhand.packs.store.records.customer import Customer


class Profile(Customer, Result):
    def render(self, say: Voice) -> str:
        known = self.model_dump(include={"name", "email", "phone", "address"})
        lines = [
            say("reply.field", name=say(f"customer.{name}"), value=value)
            for name, value in {**known, "store_credit": self.credit}.items()
            if value
        ]
        if not lines:
            return say("customer.none")
        return say.paragraphs(say("customer.title"), say.bullets(lines))


@tool(backend="orders", local=True)
async def query_customer(ctx: Context, args: Args) -> Profile:
    """Read the customer's profile: name, email, phone, default address and store credit."""
    return Profile(**dict(await find_customer(ctx)))
