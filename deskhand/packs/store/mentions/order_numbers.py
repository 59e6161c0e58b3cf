"""Finding order numbers in a message: by a label, by their look, or by the shop's own shapes.

No order is looked up for this, so that a reply cannot show which numbers exist.
"""

import re
from collections.abc import Collection, Iterator

from deskhand import Mention
from deskhand.packs.store.products.lexicon import FLAGS

_LABEL = (
    r"(?:\b(?:order|purchase|tracking|parcel)(?: ?(?:number|num|no\.?|id))?(?: is)?"
    r"|订单编?号?[是为]?|单号[是为]?)[ :]{0,2}"
)
_LABELLED = re.compile(
    rf"{_LABEL}(?P<id>#? ?(?=[\w-]*\d)(?!\d\b)[a-z0-9][\w-]{{1,39}})(?![\w-]| ?[个台件天])", FLAGS
)
_BARE = re.compile(
    r"(?<![\w#-])(?P<id>#(?=[\w-]*\d)[\w-]{3,39}|(?:[a-z]{1,4}-?)?\d{5,30}[a-z]{0,2})\b", FLAGS
)
_RETURN_NUMBER = re.compile(r"(?<![\w-])R-[0-9A-F]{8}(?![\w-])", FLAGS)
_ENDS_IN_LABEL = re.compile(rf"{_LABEL}$", FLAGS)
_ANY_SHAPE = re.compile(r"(?<![\w#])#?[a-z0-9]+(?:[-_/.][a-z0-9]+)*", FLAGS)
_BEFORE_A_FIGURE = re.compile(
    r"\b(?:since|at|size|model|only|paid|costs?|[a-z]{3,9} \d\d?,|\d\d? [a-z]{3,9}) $",
    FLAGS,
)
# "From 2025" and "from 1500" are a year and a price, but "the hat from 1008" names an order.
_YEAR_OR_PRICE = re.compile(r"\b(?:in|from) (?:(?:19|20)\d\d|\d+[05]0)$", FLAGS)
_AFTER_A_FIGURE = re.compile(r" ?(?:[年个台件天款%]|(?:days?|units?|pieces|mah|ml|model)\b)", FLAGS)


def labelled(text: str) -> Iterator[Mention]:
    return _mentions(_LABELLED, text)


def of_returns(text: str) -> Iterator[Mention]:
    for found in _RETURN_NUMBER.finditer(text):
        yield Mention("return", found[0].upper(), *found.span())


def bare(text: str) -> Iterator[Mention]:
    return _mentions(_BARE, text)


def shaped(text: str, shapes: Collection[str], *, surely: bool) -> Iterator[Mention]:
    """Words shaped like the shop's numbers: those that `surely` are, or those that may be."""
    for found in _ANY_SHAPE.finditer(text) if shapes else ():
        number, before = found[0].lstrip("#"), text[max(0, found.start() - 30) : found.start()]
        has_digit = any(map(str.isdigit, number))
        if shape_of(number) not in shapes or not (has_digit or number.isupper()):
            continue
        if _AFTER_A_FIGURE.match(text, found.end()):
            continue
        is_marked = found[0] != number or _ENDS_IN_LABEL.search(before)
        if surely:
            is_one = is_marked or (has_digit and len(number) > 7 and not number.isalnum())
        else:
            is_figure = _BEFORE_A_FIGURE.search(before) or _YEAR_OR_PRICE.search(before + number)
            is_one = len(number) > 3 and not text.isupper() and not is_figure
            is_one = is_one or (len(number) > 4 and has_digit) or found[0] == text
        if is_one:
            yield Mention("order", found[0], *found.span())


def shape_of(number: str) -> str:
    """Its punctuation, its length, and whether it has digits and letters: "xx-xxxx 9A"."""
    kinds = "9" * any(map(str.isdigit, number)) + "A" * any(map(str.isalpha, number))
    return f"{re.sub('[A-Za-z0-9]', 'x', number)} {kinds}"


def _mentions(pattern: re.Pattern[str], text: str) -> Iterator[Mention]:
    for found in pattern.finditer(text):
        yield Mention("order", found["id"].replace(" ", ""), *found.span("id"))
