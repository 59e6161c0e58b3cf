"""Asking the customer something, and knowing the answer when it comes."""

import re
from collections.abc import Sequence
from typing import Literal

from pydantic import Field

from deskhand.core.language.mentions import compiled, matches, normalise
from deskhand.core.language.voice import headline
from deskhand.core.language.words import GLUE
from deskhand.core.model import Json, Record
from deskhand.core.text import HAN, digest

_PLACES = (
    (r"\b(?:first|1st|former)\b|第[一1]|前者|前一", 0),
    (r"\b(?:second|2nd)\b|第[二2]", 1),
    (r"\b(?:third|3rd)\b|第[三3]", 2),
    (r"\b(?:fourth|4th)\b|第[四4]", 3),
    (r"\b(?:last(?! (?:week|month|year|time|night|order))|latter)\b|最后[一那]|后者|后一", -1),
)
PERSON = "person"  # the id of a choice that is always on offer: to be handed to staff
MOST_OPTIONS = 8
_LONGEST_PICK = 120


class Choice(Record, frozen=True):
    """An option as a client shows it: a button on a page, and a number elsewhere."""

    id: str
    label: str  # plain text


class Option(Record, frozen=True):
    """One answer to a question, and what it leads to."""

    label: str
    value: str | None = None  # for the argument that was asked about
    cues: list[str] = Field(default_factory=list)  # patterns; the first option that has one wins
    skill: str | None = None  # something else to do
    args: Json = Field(default_factory=dict)  # that skill's arguments, or more of the question's
    move: Literal["confirm_action", "decline_action", "drop_action", "withdraw_action"] | None = (
        None
    )

    @property
    def id(self) -> str:
        """It follows from what the option does, so an old button cannot answer a new question."""
        return digest(self.label, self.value, self.skill, self.args)[:8]


class Question(Record, frozen=True):
    """What a reply asked, so that the next message can carry on from it."""

    text: str = ""  # as it was put, for putting it again
    skill: str | None = None
    tool: str | None = None
    args: Json = Field(default_factory=dict)
    about: str | None = None  # the argument that the answer fills
    options: list[Option] = Field(default_factory=list)
    offer: str | None = None  # said after the result, unless a procedure goes on from it anyway

    @property
    def is_a_menu(self) -> bool:
        """It holds up no step: each choice is a thing to do."""
        return not (self.skill or self.tool)

    @property
    def choices(self) -> list[Choice]:
        return [Choice(id=o.id, label=headline(o.label)) for o in self.options if o.label]


def place_in(message: str, count: int) -> int | None:
    """Which of `count` things the message picks by position: "the second", "第一个", "2"."""
    text = normalise(message)
    if found := re.fullmatch(
        r"\W*(?:number |no\.? ?|option |选)?([1-9]\d?)\W*", text, re.IGNORECASE
    ):
        return int(found[1]) - 1 if int(found[1]) <= count else None
    places = [place for pattern, place in _PLACES if matches([pattern], text) and place < count]
    return places[0] % count if len(places) == 1 and count else None


def option_in(message: str, options: Sequence[Option]) -> Option | None:
    """The option that the whole message picks: by its label, its number, a cue or its words."""
    text = normalise(message).casefold()
    labels = [normalise(headline(option.label)).casefold() for option in options]
    if text in labels:
        return options[labels.index(text)]
    if len(text) > _LONGEST_PICK:
        return None
    if cued := [option for option in options if matches(option.cues, text)]:
        return cued[0]
    unplaced = re.sub(r"^\D*\d\d?\W*$|" + "|".join(place for place, _ in _PLACES), " ", text)
    place = place_in(text, len(options))
    if (place is not None and not _words_of(unplaced)) or (text.isdecimal() and len(text) < 3):
        return None if place is None else options[place]
    words = _words_of(text)
    named = [
        option
        for option, label in zip(options, labels, strict=True)
        if words and all(_is_in(word, f"{label} {option.value or ''}".casefold()) for word in words)
    ]
    return named[0] if len(named) == 1 else None


def _words_of(text: str) -> list[str]:
    """Latin words, and runs of Chinese."""
    bare = compiled(rf"{GLUE}|\bit's\b|(?<![不])[是要]|款$").sub(" ", text)
    return re.findall(rf"[{HAN}]+|[^\W_{HAN}]+", bare)


def _is_in(word: str, label: str) -> bool:
    return matches([rf"\b{re.escape(word)}\b" if word.isascii() else re.escape(word)], label)
