"""What a conversation keeps in order to reply by mail."""

from deskhand.core.model import Record
from deskhand.db.threads import Thread

CHANNEL = "mail"


class Details(Record, frozen=True):
    """As of the last mail that came in."""

    customer_id: str  # who the sender counts as, which may be a visitor
    is_vouched_for: bool
    name: str = ""  # as the sender gives it
    subject: str = ""
    references: tuple[str, ...] = ()
    is_from_chat: bool = False  # it moved here to bring a late reply

    def thread(self, conversation_id: str, address: str) -> Thread:
        details = self.model_dump(mode="json", exclude_unset=True)
        return Thread(
            conversation_id=conversation_id, channel=CHANNEL, address=address, details=details
        )
