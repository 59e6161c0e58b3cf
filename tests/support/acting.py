"""A supervisor who acts for a customer."""

import uuid

from deskhand.core.staff import Member
from deskhand.desk.acting import Acting, Instruction, Wish


async def acted_for(shop, customer, tool, args, state):
    """The request, once the customer has been told that its action is in that state."""
    acting = Acting(shop.client, Member(name="Sam", role="supervisor"))
    wish = Wish(customer_id=customer, tool=tool, args=args)
    form = {"terms": (await acting.preview(wish)).terms, "request_id": uuid.uuid4().hex}
    action = await acting.act(Instruction(**dict(wish), **form, reason="It came late"))
    return await shop.until(action, state)
