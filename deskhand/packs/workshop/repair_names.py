"""Which repairs a text names, with no model.

Only harmless words are listed. Any other beside a repair's name, as in "clutch disc", leaves it
unread, and the adviser is asked.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from deskhand.packs.workshop.operations import Operation
from deskhand.sdk.text import WORD, compiled, matches, normalise

INSPECTION = r"\b(?:road[- _]?test|test[- _]?drive|final (?:check|inspection))|路试|试车|[终质]检"
TAKEN = "\0"  # in place of what names a vehicle or the like

_VERB = r"\b(?:replace(?:ment)?|renew|change|swap|fit|install)\b|更?换[上掉完]?"
_THE = rf"(?: |{TAKEN}|'s\b|\b(?:the|an?|its|new|worn|also)\b|新?的|新|一?[个副套对下])*"
GLUE = (
    rf"{_VERB}|'s\b|\b(?:the|an?|its|new|worn|and|also|plus|too|then|on|for|in|to|of|at|with|from|as|is"
    r"|are|it|that|which|because|due|please|now|today|do|done|get|put|have|needs?|wants?|book|quote|fix"
    r"|repair|service|price|cost|much|comes?|out|up|car|customer|owner|instead|not|but)\b"
    r"|(?:不[用要必]?|无需|别)更?换(?![,.;。、 ]|$)|不是"
    r"|需?要|多少钱|安排|顺便|然后|[以之]?后(?=再?更?换)|报个?价|一?[个副套对下起]|[给把的了请和与及跟并都也再做它吧新]"
)
_NUMBERS = {"one": 1, "both": 2, "two": 2, "three": 3, "four": 4, "five": 5, "six": 6, "eight": 8}
_NUMBERS |= dict(zip("两二三四五六八", (2, 2, 3, 4, 5, 6, 8), strict=True))
_NUMBER = "|".join([*_NUMBERS, r"[1-9]\d?"])
_COUNT = rf"(?:\ball |全部)?(?<![a-z\d])(?:{_NUMBER})(?: ?[x×]\B| ?x\b|\b|[个根只条片件]){_THE}(?:of {_THE})?"
_TOKEN = compiled(
    rf"(?P<count>{_COUNT}|(?<![a-z])[x×] ?[1-9]\d?\b)|(?P<glue>{GLUE})|\w+|[^\0-~。，、]"
)
_SIDES = "left right side wheel 左右侧轮"  # these make it no other part
_AND = r",? (?:and|plus|&) |[、和与及跟+]"
_EXCLUDED = (
    r"(?:\b(?:instead of|rather than|not|without)\b(?: \w+ing)?|不[用要必是]?|无需|别)"
    rf"(?:更?换)?{_THE}$"
)


@dataclass(frozen=True)
class Named:
    start: int
    end: int
    words: str
    operation: Operation | None = None  # None if the words are no repair's
    quantity: int | None = 1  # None if it must be asked
    name: tuple[int, int] | None = None  # where a repair's name stands among the words


@dataclass(frozen=True)
class _Token:
    start: int
    end: int
    text: str
    is_count: bool = False
    operation: Operation | None = None


def named_in(text: str, known: Sequence[Operation]) -> list[Named]:
    """In the order named, less those that the text rules out."""
    found: list[Named] = []
    for run in _runs(text, known):
        start, end = run[0].start, run[-1].end
        whole = Named(start, end, text[start:end].strip())
        if matches([_EXCLUDED], text[max(0, start - 40) : start]):
            continue
        if name := next(((token.start, token.end) for token in run if token.operation), None):
            found += _read(run, whole) or [replace(whole, name=name)]
        elif _is_asked_for(text, whole, found) and not all(token.is_count for token in run):
            found.append(whole)
    return found


def after_its_verb(text: str, start: int, end: int) -> tuple[int, int]:
    """A name such as "Replace spark plugs" holds the verb by which a skill knows the request."""
    verb = compiled(f"(?:{_VERB}){_THE}").match(text, start, end)
    return verb.end() if verb and verb.end() < end else start, end


def _runs(text: str, known: Sequence[Operation]) -> list[list[_Token]]:
    """The stretches of words that have no glue between them."""
    names = list(_names(text, known))
    rest = text
    for name in names:
        rest = rest[: name.start] + "\1" * len(name.text) + rest[name.end :]
    words = [
        _Token(*m.span(), m[0], bool(m["count"])) for m in _TOKEN.finditer(rest) if not m["glue"]
    ]
    runs: list[list[_Token]] = []
    for token in sorted([*names, *words], key=lambda token: token.start):
        is_joined = runs and text[runs[-1][-1].end : token.start] in ("", " ", "-")
        if is_joined and not compiled(_VERB).match(token.text):  # a name's own verb is glue too
            runs[-1].append(token)
        else:
            runs.append([token])
    return runs


def _names(text: str, known: Sequence[Operation]) -> Iterator[_Token]:
    """Where two overlap, the longer wins. Words that two repairs share name neither."""
    spans: dict[tuple[int, int], dict[str, Operation]] = {}
    for operation in known:
        for pattern in _patterns(operation):
            for match in compiled(pattern).finditer(text):
                spans.setdefault(match.span(), {})[operation.code] = operation
    kept: list[tuple[int, int]] = []
    for start, end in sorted(spans, key=lambda span: span[0] - span[1]):
        if start < end and not any(start < last and first < end for first, last in kept):
            kept.append((start, end))
            one, *others = spans[start, end].values()
            yield _Token(start, end, text[start:end], operation=None if others else one)


def _patterns(operation: Operation) -> list[str]:
    names = [normalise(name) for name in operation.name.values()]
    names += [compiled(f"^(?:{_VERB}){_THE}|{_THE}(?:{_VERB})$").sub("", name) for name in names]
    names += [] if operation.code.isdecimal() else [operation.code]
    return [*map(pattern_for, filter(None, names)), *filter(None, [operation.cues])]


def pattern_for(name: str) -> str:
    """It matches the name in the singular or the plural, with or without articles."""
    words = [word for word in name.lower().split() if word not in ("a", "an", "the")] or [name]
    spelled = " (?:(?:an?|the) )?".join(re.escape(word.removesuffix("s")) + "s?" for word in words)
    return rf"(?:(?<![a-z\d])|(?![a-z\d])){spelled}(?:(?![a-z\d])|(?<![a-z\d]))"


def _read(run: Sequence[_Token], whole: Named) -> list[Named] | None:
    """None if a word is in none of its repairs' own names."""
    repairs = [(token, token.operation) for token in run if token.operation]
    counts = [token for token in (run[0], run[-1]) if token.is_count][: len(repairs) == 1]
    own = _words(" ".join([_SIDES, *(name for _, one in repairs for name in one.name.values())]))
    if any(
        _words(token.text) - own for token in run if not token.operation and token not in counts
    ):
        return None
    if repairs[1:]:
        return [Named(t.start, t.end, t.text, one, name=(t.start, t.end)) for t, one in repairs]
    [(token, operation)] = repairs
    quantity = _quantity(operation, token.text, counts[0].text if counts else None)
    return [replace(whole, operation=operation, quantity=quantity, name=(whole.start, whole.end))]


def _quantity(operation: Operation, said: str, count: str | None) -> int | None:
    """A count may be of the parts: "four plugs" is one job, and "four coils" are four."""
    if count is None:
        is_plural = said.endswith("s") and not any(n.endswith("s") for n in operation.name.values())
        return None if operation.per_item and is_plural else 1
    [number] = compiled(_NUMBER).findall(count.lower())
    times = _NUMBERS.get(number) or int(number)
    if operation.per_item:
        return times
    return 1 if times in (1, *operation.pieces) else None


def _words(text: str) -> set[str]:
    return {word.removesuffix("s") for word in WORD.findall(text.lower())}


def _is_asked_for(text: str, run: Named, before: Sequence[Named]) -> bool:
    """Words that are no repair's may only be talk, unless they stand where a part would."""
    lead, rest = text[max(0, run.start - 60) : run.start], text[run.end :]
    if matches([INSPECTION], run.words) or matches([r"^(?:的|[^,.;]*:)"], rest):
        return False
    if matches([f"(?:{_VERB}){_THE}$"], lead) or matches(["^[也都]要?更?换"], rest):
        return True
    joint = _AND if len(run.words.split()) > 2 or not run.words.isascii() else f"{_AND}|,"
    gap = text[before[-1].end : run.start] if before else "."
    return matches([rf"^(?: (?:on|for){_THE})?(?:{joint}){_THE}$"], gap)
