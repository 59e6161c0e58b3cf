"""A few real conversations, of which the rest are copies."""

from dataclasses import dataclass

import worker
from deskhand.core.actions import Decision
from deskhand.core.events import Received
from deskhand.desk.approvals import Staff
from deskhand.desk.handovers import Handovers
from deskhand.runtime.client import Client, compose
from tests.support import eventually

ORDER = r"\m882\d\d\M"  # as the demo numbers them. Each copy has an order of its own
SUBJECT = "zzsubject"  # and each copy asks after some other thing

_IS_PAID_AND_TOLD = "SELECT bool_or(state = 'done' AND due_at IS NULL) FROM deskhand.actions"


@dataclass(frozen=True)
class Sample:
    share: int  # of a hundred conversations
    messages: list[str]
    is_open: bool = False  # it ends as an item in the queue


SAMPLES = [
    Sample(30, ["Where is my order 88235?", "thanks"]),
    Sample(15, ["Hello", "How much is shipping?", "Where is my order 88234?"]),
    Sample(15, ["订单 88235 到哪了？", "运费多少钱", "谢谢"]),
    Sample(10, ["Compare AirX and BandPro", "Is the BandPro in stock?", "thank you"]),
    Sample(10, [f"Do you offer {SUBJECT}?", "Where is my order 88235?"]),
    Sample(7, ["Where is my order 88235?", "I want to talk to a person", "Are you there?"]),
    Sample(1, ["Where is my order 88234?", "I want to talk to a person"], is_open=True),
    Sample(2, ["Refund order 88231, I changed my mind", "yes"], is_open=True),
    Sample(2, ["Refund order 88232, I changed my mind", "yes"], is_open=True),
    Sample(8, ["Please cancel order 88235", "yes"]),
]


async def hold(client: Client) -> None:
    """Each under the id `sample-N`."""
    await client.load_demo()
    async with worker.running(client, 100):
        for number, sample in enumerate(SAMPLES):
            talk = f"sample-{number}"
            for turn, text in enumerate(sample.messages):
                request = await client.submit(_message(client, text), talk, f"{talk}-{turn}")
                view = await client.reply_to(request)
            if view.status == "handed_off" and not sample.is_open:
                await Handovers(client).reply(talk, "It will be with you tomorrow.", "Mia")
                await Handovers(client).give_back(talk, "Mia")
            if view.status == "awaiting_approval" and not sample.is_open:
                await Staff(client).decide(view.actions[0].id, Decision(approve=True, by="Mia"))
        await eventually(lambda: client.pool.fetchval(_IS_PAID_AND_TOLD))


def _message(client: Client, text: str) -> Received:
    return compose(client.registry, text, pack="store", customer_id="c1001")
