"""Turning facts into Markdown sentences and tables, in the reader's language."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import date, datetime, tzinfo
from decimal import Decimal
from typing import Annotated, Any, Literal, Self, TypeVar, cast

from babel.dates import format_date
from babel.lists import format_list
from babel.numbers import get_decimal_symbol
from pydantic import ValidatorFunctionWrapHandler, WrapValidator

from deskhand.core.errors import BadPhrase
from deskhand.core.money import Money
from deskhand.core.text import Language, base_of, locale_of, nearest

Phrases = Mapping[str, Mapping[Language, str]]
Method = Literal["phrase", "spell", "sentences", "joined", "bullets", "table"]
T = TypeVar("T")

_UNSPACED = ("zh", "ja")
_ESCAPED_OR_BOLD = re.compile(r"\\(.)|\*\*")
_MARKUP = re.compile(r"[\\`*\[\]<>|]|(?<!\w)_|_(?!\w)")


@dataclass(frozen=True)
class Origin:
    """The call of a `Voice` that made some text. Another `Voice` can make the same call."""

    language: Language
    method: Method
    args: Sequence[object]


class Markdown(str):
    """Text that is ready to show. Any other string is data, and is escaped."""

    origin: Origin | None

    def __new__(cls, text: str = "", origin: Origin | None = None) -> Self:
        made = super().__new__(cls, text)
        made.origin = origin or getattr(text, "origin", None)
        return made


class Picked(str):
    """Data that has translations, such as a product's name. It reads as one and keeps them all."""

    texts: Mapping[Language, str]


class Either(list[object]):
    """Choices, spelled "a, b or c" where a plain list is "a, b and c"."""


def _kept_whole(value: Any, validate: ValidatorFunctionWrapHandler) -> Any:
    return value if isinstance(value, Markdown | Picked) else validate(value)


# For a model's field. Pydantic would make a plain `str` of it, which cannot be translated.
Worded = Annotated[str, WrapValidator(_kept_whole)]


def escape(text: str) -> Markdown:
    return Markdown(_MARKUP.sub(lambda found: "\\" + found[0], " ".join(text.split())))


def as_read(markdown: str) -> str:
    """Without escapes and bold marks."""
    return _ESCAPED_OR_BOLD.sub(lambda found: found[1] or "", markdown)


def headline(markdown: str) -> str:
    """The first line as plain text."""
    return as_read(markdown.strip().partition("\n")[0])


@dataclass(frozen=True)
class Voice:
    phrases: Phrases
    language: Language
    zone: tzinfo
    shop: str = ""  # its name, if it has given one

    def __call__(self, key: str, /, **values: object) -> Markdown:
        """The phrase called `key`, with its blanks filled."""
        return self.phrase(key, values)

    def phrase(self, key: str, values: Mapping[str, object]) -> Markdown:
        if key not in self.phrases:
            raise BadPhrase(f"There is no phrase {key}. Add it to the pack's wording folder.")
        texts = self.phrases[key]
        found = nearest(texts, self.language)
        # A sentence that falls back to English has English dates and lists in it.
        say = self if base_of(found) == base_of(self.language) else replace(self, language=found)
        spelled = {name: say.spell(value) for name, value in values.items()}
        try:
            text = texts[found].format_map(spelled)
        except KeyError as blank:
            raise BadPhrase(f"The phrase {key} was given no value for its blank {blank}.") from None
        return self._made(text, "phrase", key, values)

    def pick(self, texts: Mapping[Language, T]) -> T:
        """The one in this language, or else in its base language, English, or any."""
        one = texts[nearest(texts, self.language)]
        if type(one) is not str:
            return one
        picked = Picked(one)
        picked.texts = cast("Mapping[Language, str]", texts)
        return cast("T", picked)

    def as_the_shop(self, texts: Mapping[Language, str]) -> Markdown:
        """A recipe's own words, in which `{shop}` stands for the shop's name."""
        language = nearest(texts, self.language)
        text, name = texts[language], escape(self.shop)
        if not name:
            name = replace(self, language=language)("word.shop")
            opening = name[:1].upper() + name[1:]
            text = re.sub(r"(^|[.!?]\s+)\{shop\}", lambda at: at[1] + opening, text, flags=re.M)
        return Markdown(text.replace("{shop}", name))

    def speaks(self, key: str) -> bool:
        """Whether it has that phrase in its own language."""
        return base_of(self.language) in map(base_of, self.phrases.get(key, ()))

    def term(self, group: str, name: object) -> Markdown:
        """The word for a status, source or the like; one never seen before stands for itself."""
        key = f"{group}.{name}"
        return self(key) if key in self.phrases else escape(str(name).replace("_", " "))

    def retell(self, markdown: str) -> Markdown:
        """What any voice has said, in this one's language. Failing that, as it was said."""
        said = markdown if isinstance(markdown, Markdown) else Markdown(markdown)
        if said.origin is None or said.origin.language == self.language:
            return said
        try:
            return cast("Markdown", getattr(self, said.origin.method)(*said.origin.args))
        except BadPhrase:  # its phrase is gone, or has gained a blank
            return said

    def spell(self, value: object) -> Markdown:
        match value:
            case Markdown():
                return self.retell(value)
            case None:
                return Markdown("—")
            case bool():
                return self("word.yes" if value else "word.no")
            case Picked():
                text: str = escape(self.pick(value.texts))
            case Money():
                text = value.spell(self.language)
            case Decimal():
                point = get_decimal_symbol(locale_of(self.language))
                text = f"{value.normalize():f}".replace(".", point)
            case datetime():
                local = value.astimezone(self.zone)
                text = f"{self.spell(local.date())} {local:%H:%M}"
            case date():
                pattern = "d MMM y" if self.language == "en" else "long"
                text = format_date(value, pattern, locale=locale_of(self.language))
            case list() | tuple():
                locale = locale_of("en-GB" if self.language == "en" else self.language)
                spelled = [self.spell(item) for item in value]
                text = format_list(
                    spelled, "or" if isinstance(value, Either) else "standard", locale
                )
                text = re.sub(r"(?<=[和或])(?=[A-Za-z0-9])", " ", text)
            case _:
                return escape(str(value))
        return self._made(text, "spell", value)

    def day(self, moment: datetime) -> Markdown:
        return self.spell(moment.astimezone(self.zone).date())

    def series(self, items: Iterable[object], *, either: bool = False) -> Markdown:
        return self.spell(Either(items) if either else list(items))

    def joined(self, joint: str, items: Iterable[object]) -> Markdown:
        items = list(items)
        return self._made(joint.join(map(self.spell, items)), "joined", joint, items)

    def sentences(self, *parts: str | None) -> Markdown:
        is_spaced = base_of(self.language) not in _UNSPACED
        text = ""
        for part in filter(None, parts):
            text += " " * bool(text and (is_spaced or text[-1] in ".?!")) + self.retell(part)
        return self._made(text, "sentences", *filter(None, parts))

    def paragraphs(self, *parts: str | None) -> Markdown:
        return self.joined("\n\n", map(Markdown, filter(None, parts)))

    def bullets(self, items: Iterable[object]) -> Markdown:
        items = list(items)
        return self._made("\n".join(f"- {self.spell(item)}" for item in items), "bullets", items)

    def table(self, header: Sequence[object], rows: Iterable[Sequence[object]]) -> Markdown:
        rows = list(rows)
        lines = [header, [Markdown("---")] * len(header), *rows]
        text = "\n".join(f"| {' | '.join(map(self.spell, line))} |" for line in lines)
        return self._made(text, "table", header, rows)

    def _made(self, text: str, method: Method, *args: object) -> Markdown:
        return Markdown(text, Origin(self.language, method, args))
