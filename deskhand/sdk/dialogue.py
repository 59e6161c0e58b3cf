"""How a pack helps to read a message when there is no model, and to ask for what is missing."""

from collections.abc import Awaitable, Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal

from deskhand.core.events.recall import Recall
from deskhand.core.language.mentions import Mention
from deskhand.core.model import Json
from deskhand.core.plans.plan import Step
from deskhand.core.plans.skills import Skill
from deskhand.core.preferences import is_lasting
from deskhand.core.questions import MOST_OPTIONS, Option, Question, option_in, place_in
from deskhand.sdk.tools import Context

__all__ = [
    "MOST_OPTIONS",
    "Dialogue",
    "Page",
    "Skill",
    "Utterance",
    "is_lasting",
    "option_in",
    "place_in",
]


@dataclass(frozen=True)
class Utterance:
    """What there is to go by when a message leaves something unsaid."""

    text: str
    mentions: Sequence[Mention]
    recall: Recall
    page: Mapping[str, str]  # what the customer is looking at, by kind
    args: Json = field(default_factory=dict)  # what the step has so far
    is_negated: bool = False  # the words about this step deny something
    is_guided: bool = False  # it has needed a question already, so nothing else is assumed
    earlier: Sequence[Mention] = ()  # of the message that got the menu which this one picks from
    was_negated: bool = False  # that message denied something

    def values(self, *kinds: str) -> list[Any]:
        return [mention.value for mention in self.mentions if mention.kind in kinds]


@dataclass(frozen=True)
class Page:
    """A help page that may answer a message.

    `match` is how well: the message is its heading and no more, holds every word of its heading,
    shares most of its words with the page, or only some.
    """

    label: str
    query: str  # finds exactly this page
    match: Literal["exact", "heading", "good", "weak"]


@dataclass(frozen=True, kw_only=True)
class Dialogue:
    """A pack's part in reading messages with no model. Every field is optional."""

    # Those of these mentions that are the asking customer's: their records, and goods they bought.
    owned: Callable[[Context, Sequence[Mention]], Awaitable[list[Mention]]] | None = None
    # What an empty slot for these kinds of mention could mean; the only one, if there is no doubt.
    candidates: (
        Callable[[Context, Utterance, Sequence[str], Skill], Awaitable[list[Option]]] | None
    ) = None
    # A step's arguments as they can run, or what must be asked first.
    complete_args: Callable[[Context, Utterance, Skill], Awaitable[Json | Question]] | None = None
    # A whole message read as a value of one of these kinds, after we have asked for one.
    parse_answer: Callable[[str, Sequence[str]], str | None] | None = None
    # The last step again, adjusted to feedback such as "cheaper"; None if the message is none.
    revise: Callable[[Context, Utterance, Step], Awaitable[Step | None]] | None = None
    # A question, if the message may hold something that the shop is waiting for.
    ask_if_awaited: Callable[[Context, Utterance], Awaitable[Question | None]] | None = None
    # Choices, each with its skill, for a message that is not understood and names nothing known.
    suggest: Callable[[Context, Utterance], Awaitable[list[Option]]] | None = None
    find_pages: Callable[[Context, str], Awaitable[list[Page]]] | None = None  # best first
    page_skill: str | None = None  # the skill that quotes those pages
    menu: Sequence[str] = ()  # the skills to offer when a message suggests none
    owner_menu: Sequence[str] = ()  # and when it names goods that are theirs
