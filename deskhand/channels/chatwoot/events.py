"""What Chatwoot's webhooks say, and whether it was Chatwoot that said it."""

import hmac
import re
import time
from typing import Annotated, Any

from pydantic import BaseModel, BeforeValidator, Field

from deskhand.core.cards import Masked
from deskhand.core.model import Json

MAX_AGE_SECONDS = 300

Id = Annotated[int, Field(ge=0, lt=2**63)]


def is_signed(secret: str, body: bytes, timestamp: str, signature: str) -> bool:
    """Whether the signature is right, and was made in the last few minutes."""
    if not re.fullmatch("[0-9]{1,12}", timestamp):
        return False
    digest = hmac.digest(secret.encode(), f"{timestamp}.".encode() + body, "sha256")
    is_right = hmac.compare_digest(f"sha256={digest.hex()}".encode(), signature.encode())
    return is_right and abs(time.time() - int(timestamp)) <= MAX_AGE_SECONDS


def _without_nulls(value: Any) -> Any:
    return {k: v for k, v in value.items() if v is not None} if isinstance(value, dict) else value


class Account(BaseModel):
    id: Id


class Contact(BaseModel):
    """Its email and phone number are left out, since they are only the visitor's own claims."""

    identifier: str | None = None


class Meta(BaseModel):
    sender: Contact | None = None
    hmac_verified: bool | None = None


class Conversation(BaseModel):
    id: Id
    status: str
    channel: str | None = None
    updated_at: float
    meta: Meta

    @property
    def signed_identifier(self) -> str | None:
        contact = self.meta.sender
        return contact.identifier if contact and self.meta.hmac_verified else None


class Sender(BaseModel):
    type: str | None = None
    name: Masked | None = None
    email: str | None = None


class Attachment(BaseModel):
    file_type: str | None = None
    data_url: str | None = None

    @property
    def is_file(self) -> bool:
        """The others are a location, a contact's card, a shared post and the like."""
        return self.file_type in (None, "image", "audio", "video", "file")


class Attributes(BaseModel):
    deskhand: str | None = None  # on our own messages: the key of the post
    submitted_values: Any = None  # as the visitor's browser sent them
    in_reply_to: Id | None = None
    external_error: str | None = None  # why WhatsApp or the like did not take it
    external_echo: bool = False  # a person wrote it in WhatsApp's own app or the like


class Message(BaseModel):
    id: Id
    event: str
    message_type: str
    private: bool = False
    content: Masked | None = None
    content_attributes: Annotated[Attributes, BeforeValidator(_without_nulls)] = Attributes()
    additional_attributes: Json | None = None
    attachments: list[Attachment] = Field(default_factory=list)
    sender: Sender | None = None
    account: Account
    conversation: Conversation

    @property
    def post_key(self) -> str | None:
        """Which of our own posts this is, if it is one."""
        return self.content_attributes.deskhand if self.message_type == "outgoing" else None

    @property
    def is_by_customer(self) -> bool:
        return self._is_new("incoming")

    @property
    def is_by_staff(self) -> bool:
        """Greetings, campaigns and the messages of automation rules are not."""
        is_user = self.sender is not None and self.sender.type == "user"
        is_campaign = "campaign_id" in (self.additional_attributes or {})
        is_person = (is_user and not is_campaign) or self.content_attributes.external_echo
        return self._is_new("outgoing") and is_person and not self.post_key

    @property
    def clicked(self) -> str | None:
        """The value of the button that was pressed on one of our posts."""
        match self.content_attributes.submitted_values:
            case [{"value": str(value)}] if self.post_key:
                return value
        return None

    def _is_new(self, message_type: str) -> bool:
        is_public = self.message_type == message_type and not self.private
        return self.event == "message_created" and is_public


class StatusChange(Conversation):
    account: Account | None = None  # only newer releases name it
