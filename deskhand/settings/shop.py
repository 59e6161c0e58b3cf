"""Who the shop is and how it speaks, from the file that `DESKHAND_SHOP` names."""

import logging
import re
from datetime import datetime, time
from functools import lru_cache
from pathlib import Path
from typing import Annotated, Any

from babel.dates import format_date
from pydantic import AfterValidator, BeforeValidator, Field

from deskhand.core.errors import InvalidInput, validated
from deskhand.core.hours import next_opening
from deskhand.core.language.voice import Markdown, Voice
from deskhand.core.model import Written
from deskhand.core.text import clean, known_language, locale_of
from deskhand.importing.files import parse_toml, read_text
from deskhand.settings import Settings

logger = logging.getLogger(__name__)


def _text(value: Any) -> str:
    if isinstance(value, bool) or not isinstance(value, str | int):
        raise ValueError("write it as text, in quotes")
    return clean(str(value)).strip()


def _lines(value: Any) -> str:
    return "\n".join(filter(None, map(_text, value))) if isinstance(value, list) else _text(value)


def _hours(value: Any, joint: str = "; ") -> str:
    match value:
        case dict():
            # In TOML, every line below a heading belongs to it.
            if strays := [name for name in value if name.lower() in Shop.model_fields]:
                raise ValueError(f"move `{strays[0]}` above the [hours] heading")
            return joint.join(f"{days}: {_hours(span, ', ')}" for days, span in value.items())
        case list():
            return joint.join(_hours(one, ", ") for one in value)
        case time():
            return f"{value:%H:%M}"
    return _text(value)


def _colour(text: str) -> str:
    if not (found := re.fullmatch(r"#?([0-9a-f]{3}|[0-9a-f]{6})", text.lower())):
        raise ValueError('write it in hex, in quotes, such as "#17665a"')
    return "#" + "".join(digit * (6 // len(found[1])) for digit in found[1])


Text = Annotated[str, BeforeValidator(_text)]


class Shop(Written, frozen=True):
    name: Annotated[Text, Field(max_length=100)] = ""
    tone: Text = ""
    language: Annotated[Text, AfterValidator(lambda tag: tag and known_language(tag))] = ""
    hours: Annotated[str, BeforeValidator(lambda hours: _hours(hours))] = ""
    guidance: Annotated[str, BeforeValidator(_lines)] = ""  # for the agent, never for customers
    colour: Annotated[Text, AfterValidator(_colour)] = "#17665a"


_last_read: dict[Path, Shop] = {}


def read_shop(settings: Settings) -> Shop:
    """Raises `InvalidInput` if the file has a mistake."""
    if settings.shop is None:
        return Shop()
    shop = _last_read[settings.shop] = _parse(read_text(settings.shop), settings.shop)
    return shop


def shop_for(settings: Settings) -> Shop:
    """An edit applies to the next message. A slip in that edit does not stop the shop answering."""
    try:
        return read_shop(settings)
    except InvalidInput as error:
        if settings.shop not in _last_read:
            raise
        logger.warning("%s The shop's earlier details stay in use.", error)
        return _last_read[settings.shop]


def away_until(settings: Settings, say: Voice) -> Markdown | None:
    """When staff are back, if it is outside the shop's hours."""
    back = next_opening(shop_for(settings).hours, datetime.now(settings.timezone))
    if back is None:
        return None
    day = format_date(back, "full", locale=locale_of(say.language))
    return say("reply.away", day=day, time=f"{back:%H:%M}", zone=f"{back:%Z}")


@lru_cache(maxsize=8)
def _parse(text: str, path: Path) -> Shop:
    given = {key.lower(): value for key, value in parse_toml(text, path).items()}
    if unknown := [key for key in given if key not in Shop.model_fields]:
        keys = ", ".join(Shop.model_fields)
        raise InvalidInput(f"{path}: there is no key `{unknown[0]}`. The keys are: {keys}.")
    return validated(Shop, given, path)
