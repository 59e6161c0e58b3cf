"""From a mail's bytes to what Deskhand needs of it."""

import email.policy
import hashlib
import logging
import re
from dataclasses import dataclass, replace
from email.message import EmailMessage
from email.parser import BytesParser

from deskhand.channels.mail import bodies, quotes, senders
from deskhand.channels.mail.headers import raw_values
from deskhand.channels.mail.mailbox import Fetched
from deskhand.core.cards import mask_cards
from deskhand.core.text import clean, digest
from deskhand.runtime.attachments import Upload
from deskhand.settings import Settings
from deskhand.settings.shop import shop_for

logger = logging.getLogger(__name__)

_PARSER = BytesParser(policy=email.policy.default)
_ID = re.compile(r"<[!-;=?-~]{1,250}>")
_PREFIXES = re.compile(r"^((re|aw|fwd?|wg|tr|rv|回复|答复|转发) ?[:：] ?)+", re.I)
_FORWARD = re.compile(r" *(fwd?|wg|tr|rv|转发|転送) ?[:：]", re.I)
_NUMBER = re.compile(r"#?[\w-]*\d{4}[\w-]*", re.ASCII)
_MOST_SUBJECT_CHARACTERS = 200
_MOST_FORWARDED_CHARACTERS = 20_000
_NAMING = ("message-id", "date", "subject")


@dataclass(frozen=True)
class Mail:
    key: str  # the same for every copy of it
    sender: str | None = None
    name: str = ""
    is_vouched_for: bool = False
    is_automatic: bool = False
    subject: str = ""
    references: tuple[str, ...] = ()  # the ids of the mails before it, and then its own
    text: str | None = None  # None if it cannot be read
    whole: str = ""  # for staff, if it brings somebody else's mail
    files: tuple[Upload, ...] = ()

    @property
    def opening(self) -> str:
        """As a conversation's first message."""
        return f"{self.heading}\n{self.text or ''}".strip()

    @property
    def heading(self) -> str:
        """What its subject adds. Of a reply's or a forward's, only the numbers are to the point."""
        text = self.text or ""
        if text and self.references[1:]:
            return " ".join(one for one in _NUMBER.findall(self.subject) if one not in text)
        return "" if self.subject.casefold() in text.casefold() else self.subject


def read(fetched: Fetched, place: str, settings: Settings) -> Mail:
    """As much as can be read. `place` tells apart the mails of which nothing can."""
    mail = Mail(key=digest(place))
    try:
        header = _PARSER.parsebytes(fetched.raw, headersonly=True)
        if not (sender := senders.sender_of(header)):
            return replace(mail, is_automatic=senders.is_automatic(header))
        is_vouched_for = senders.is_vouched_for(header, sender, settings.mail_authserv_id)
        address, shop_address = sender.addr_spec.lower(), str(settings.mail_address).lower()
        body = hashlib.sha256(fetched.raw.partition(b"\r\n\r\n")[2]).hexdigest()
        names = [clean(one) for name in _NAMING for one in raw_values(header, name)]
        mail = Mail(
            key=digest(address, is_vouched_for, names, body),
            sender=address,
            name=mask_cards(clean(sender.display_name))[:_MOST_SUBJECT_CHARACTERS],
            is_vouched_for=is_vouched_for,
            is_automatic=address == shop_address or senders.is_automatic(header),
            subject=_subject_of(header),
            references=_references_of(header),
        )
        if mail.is_automatic or not fetched.is_whole:
            return mail
        whole = _PARSER.parsebytes(fetched.raw)
        written = clean(bodies.text_of(whole))
        text = quotes.new_words(written, sender, shop_address, shop_for(settings).name)
        return replace(
            mail, text=text, whole=_for_staff(whole, text), files=tuple(bodies.files_of(whole))
        )
    except Exception as error:  # the parser raises errors of many kinds on a malformed mail
        logger.warning("A mail cannot be read, and goes to staff: %s", type(error).__name__)
        return mail


def _for_staff(mail: EmailMessage, text: str) -> str:
    """A forward, whole. A reply only quotes the conversation, which they have."""
    everything = clean(bodies.whole_text_of(mail)).strip()
    is_a_forward = (
        _FORWARD.match(str(mail.get("Subject", "")))
        or any(part.get_content_maintype() == "message" for part in mail.walk())
        or quotes.has_forwarded_text(everything)
    )
    if not is_a_forward or everything.split() == text.split():
        return ""
    return mask_cards(everything[: 2 * _MOST_FORWARDED_CHARACTERS])[:_MOST_FORWARDED_CHARACTERS]


def _subject_of(header: EmailMessage) -> str:
    subject = " ".join(clean(str(header.get("Subject", ""))).split())
    return mask_cards(_PREFIXES.sub("", subject))[:_MOST_SUBJECT_CHARACTERS]


def _references_of(header: EmailMessage) -> tuple[str, ...]:
    names = ("references", "in-reply-to", "message-id")
    values = (value for name in names for value in raw_values(header, name))
    return tuple(dict.fromkeys(_ID.findall(" ".join(values))))
