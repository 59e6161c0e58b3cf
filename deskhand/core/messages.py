"""What is checked of a message before it is accepted."""

import re
import unicodedata

from deskhand.core.errors import InvalidInput
from deskhand.core.text import clean

MAX_MESSAGE_CHARACTERS = 8000
MAX_ID_CHARACTERS = 128


def message_text(raw: str) -> str:
    text = clean(raw).strip()
    if all(unicodedata.category(character)[0] in "CZ" for character in text):
        raise InvalidInput("The message is empty. Write what you need.")
    if len(text) > MAX_MESSAGE_CHARACTERS:
        raise InvalidInput(
            f"The message is too long: {len(text):,} characters, and the limit is "
            f"{MAX_MESSAGE_CHARACTERS:,}. Shorten it, or send it in parts."
        )
    return text


def identifier(raw: str, what: str) -> str:
    """Ids are refused rather than cleaned, since cleaning could make two people one."""
    if not raw.strip() or len(raw) > MAX_ID_CHARACTERS or re.search("[\0-\x1f\ud800-\udfff]", raw):
        raise InvalidInput(f"The {what} must be 1 to {MAX_ID_CHARACTERS} printable characters.")
    return raw
