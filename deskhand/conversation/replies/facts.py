"""The facts as the summarizer sees them: each figure, id, date and state is a numbered reference."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from decimal import Decimal
from typing import Any

from babel.numbers import is_currency

from deskhand.conversation.case_file import by_subject, day_in
from deskhand.core.evidence import Observation
from deskhand.core.language.voice import Markdown, Voice, headline
from deskhand.core.money import Money

FIGURE = re.compile(
    r"https?://[^\s)”]+[^\s).,”]|[\w.+-]{1,64}+@[\w-]+(?:\.[\w-]+)+"
    r"|(?<![A-Za-z])[#$€£¥]?[A-Za-z]*\d(?:[A-Za-z0-9]|[.,:/-](?=\d))*%?",
    re.ASCII,
)
_NUMBER = re.compile(r"-?\d{1,6}(?:\.\d+)?")
_BRACES = re.compile("[{}]")
_TAGGED = re.compile(r"\{f\d+:([^{}]*)\}")
_LONGEST_VALUE = 160  # characters; in a longer text, each figure is a reference of its own


@dataclass(frozen=True)
class Reference:
    id: str
    text: Markdown
    fact: Observation | None = None  # None for a figure that stands in one of code's sentences
    number: Decimal | None = None
    currency: str | None = None
    names: str | None = None  # the subject, if this is its id

    def __str__(self) -> str:
        return f"{{{self.id}:{_BRACES.sub('', headline(self.text))}}}"


class FactSheet:
    def __init__(self, say: Voice) -> None:
        self.say = say
        self.references: dict[str, Reference] = {}
        self.names: dict[str, str] = {}  # by subject
        self.words: set[str] = set()  # names and options, which may be written as they are

    def records(self, observations: Iterable[Observation]) -> Iterator[str]:
        """A line for each subject."""
        whole = None
        for subject, facts in by_subject(observations):
            owner, is_part, _ = subject.partition("/")
            heading = "  -" if is_part and owner == whole else self._heading(owner, facts[0])
            whole = owner
            fields = (f"{seen.field} {self.value(seen.value, seen)}" for seen in facts)
            yield f"{heading} {'; '.join(fields)}"

    def value(self, value: Any, fact: Observation) -> str:
        match value:
            case dict():
                fields = (f"{k} {self.value(v, fact)}" for k, v in value.items() if v is not None)
                return f"({', '.join(fields)})"
            case list():
                return f"[{', '.join(self.value(item, fact) for item in value)}]"
            case bool():
                return "yes" if value else "no"
        text = str(value)
        if fact.currency:
            return self.refer(
                Money(Decimal(text), fact.currency), fact, Decimal(text), fact.currency
            )
        if _NUMBER.fullmatch(text):
            return self.refer(text, fact, Decimal(text))
        if day := day_in(text, self.say.zone):
            return self.refer(day, fact)
        if fact.field in ("name", "options"):
            self.words.add(text)
            if fact.field == "name" and ":" in fact.subject:
                self.names[fact.subject] = text
            return _as_data(text)
        if state := self._state(fact.field, text):
            return self.refer(state, fact)
        if len(text) <= _LONGEST_VALUE and FIGURE.search(text) and not is_designation(text):
            return self.refer(text, fact)
        return self.text(text, fact=fact)

    def text(
        self, text: str, known: Sequence[Reference] = (), fact: Observation | None = None
    ) -> str:
        """Prose with its figures as references. One that is among the `known` keeps its subject."""
        spelled: dict[str, list[Reference]] = {}
        for reference in known:
            if FIGURE.search(reference.text):
                spelled.setdefault(headline(reference.text), []).append(reference)
        whole = (
            rf"(?<![\w.]){re.escape(one)}(?![\w]|[.,]\d)" for one in sorted(spelled, key=len)[::-1]
        )

        def referred(found: re.Match[str]) -> str:
            same = spelled.get(found[0], [])
            if len({one.fact and one.fact.subject for one in same}) == 1:
                return str(same[0])
            if is_designation(found[0]):
                self.words.add(found[0])
                return found[0]
            return self.refer(found[0], fact, *((same[0].number, same[0].currency) if same else ()))

        return re.sub("|".join([*whole, FIGURE.pattern]), referred, _as_data(text), flags=re.ASCII)

    def since(self, count: int) -> list[Reference]:
        return list(self.references.values())[count:]

    def _heading(self, subject: str, fact: Observation) -> str:
        kind, _, name = subject.partition(":")
        if not (name and FIGURE.search(name)):
            return f"{kind} {_as_data(name)}".strip() + ":"
        for reference in self.references.values():
            if reference.names == subject:
                return f"{kind} {reference}:"
        return f"{kind} {self.refer(name, names=subject)}:"

    def _state(self, field: str, value: str) -> Markdown | None:
        """Its word, if we have one in the customer's language."""
        key = f"{'status' if field.endswith('status') else field}.{value}"
        return self.say(key) if self.say.speaks(key) else None

    def refer(
        self,
        value: object,
        fact: Observation | None = None,
        number: Decimal | None = None,
        currency: str | None = None,
        names: str | None = None,
    ) -> str:
        name = f"f{len(self.references) + 1}"
        reference = Reference(name, self.say.spell(value), fact, number, currency, names)
        self.references[name] = reference
        return str(reference)


def is_designation(word: str) -> bool:
    """Such as S10, 4K or IPX7: too short for an id, and with letters that no amount or date has."""
    shape = r"[A-Za-z]+\d{1,3}[A-Za-z]*|\d{1,4}(?!st|nd|rd|th)[A-Za-z]{1,3}"
    letters = re.sub(r"\d", "", word).upper()
    return bool(re.fullmatch(shape, word)) and not (letters == "RMB" or is_currency(letters))


def untagged(text: str) -> str:
    return _TAGGED.sub(r"\1", text)


def _as_data(text: str) -> str:
    """On one line and without braces, so that it can pass for no heading and no reference."""
    return " ".join(re.sub(r"[{}]|\*\*", "", text).split())
