"""Budgets as people write them: "¥1,000", "under 3k", "两千五以内"."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from decimal import Decimal
from itertools import pairwise
from typing import Annotated, Any

from babel import Locale, UnknownLocaleError
from babel.numbers import get_currency_symbol
from pydantic import BeforeValidator, Field

from deskhand import Args, Mention, Unclear
from deskhand.packs.store.products.lexicon import FLAGS
from deskhand.sdk.money import currency_codes, currency_words
from deskhand.sdk.text import normalise

_CURRENCIES = {
    **currency_words(only_plain=True),
    **{code.lower(): (code,) for code in currency_codes()},
}
_SIGN = "|".join(map(re.escape, sorted(_CURRENCIES, key=len, reverse=True)))
_OF_THE_BUDGET = ("budget", "at_least", "currency")
_AT_LEAST = r"^(?:over|above|at least|more than|超过|高于|至少)|以上"
_ROUGHLY = r"around|about|roughly|大概|大约|左右|上下"
_AMOUNT = re.compile(
    r"(?P<lead>(?:\b(?:under|below|within|up to|at most|max(?:imum)?|(?:less|no more|not more) than"
    r"|over|above|at least|more than|between"
    r"|around|about|roughly|budget(?: is| of|'s)?|spend|afford|cap(?:ped)? at)|预算[是为在就只有]{0,3}"
    r"|不超过|不要超过|别超过|低于|最多|大概|大约|控制在|价[位格]在?|上限|不到|超过|高于|至少)[ :]{0,2})?"
    rf"(?:(?<![a-z])(?P<before>{_SIGN}) ?)?"
    r"(?<![\w#.])(?P<number>[\d一二两三四五六七八九十]{1,9}(?:\.\d{1,2})?[百千万][\d零一二两三四五六七八九十百千]{0,8}"
    r"|\d{1,3}(?:[,']\d{3}){1,3}(?:\.\d\d?)?"
    rf"|(?:\d{{1,3}}(?:[. ]\d{{3}}){{1,3}}|\d{{1,9}}),(?:\d\d?(?= ?(?:{_SIGN}))|\d\d(?![^ .?!;。]))"
    r"|(?(lead)|(?(before)|(?!)))\d{1,3}(?: \d{3}){1,3}(?:\.\d\d?)?"  # alone, it may be two figures
    r"|\d{1,9}(?:\.\d\d?)?(?: ?k\b|w\b)?)(?!\d)"
    rf"(?: ?(?P<after>{_SIGN})(?![a-z]))?"
    r"(?P<trail> ?(?:以上|之间|以内|之内|以下|左右|上下|封顶|的?预算|内|budget\b|or less\b|max\b"
    r"|tops\b|at most\b))?",
    FLAGS,
)
_FIGURE = re.compile(r"(?<![\w.])\d{1,3}(?:[,.']\d{2,3}| \d{3})+(?:[,.]\d\d?)?(?!\d)", FLAGS)
_NOT_MONEY = re.compile(
    r" ?(?:days?|hours?|weeks?|months?|years?|inch|gb|g\b|mah|hz|%|[天寸克个年周号]|小时|英寸)",
    FLAGS,
)


def amounts_in(text: str) -> Iterator[Mention]:
    """A number is money if it has a currency, or words such as "under" beside it."""
    amounts = [found for found in _AMOUNT.finditer(text) if not _is_a_piece(found)]
    ranges = [(low, high) for low, high in pairwise(amounts) if _is_range(low, high)]
    for found in amounts:
        sign = found["after"] or found["before"]  # in "$15 CAD", the code says which dollar
        words = f"{found['lead'] or ''} {found['trail'] or ''}"
        is_budget = words.strip() and not _NOT_MONEY.match(text, found.end("number"))
        # "About 88231" is more often an order than a price.
        is_vague = not found["trail"] and re.fullmatch(r"about \d{5,}", found[0], FLAGS)
        low = next((low for low, high in ranges if high is found), None)
        if any(found is start for start, _ in ranges) or not (amount := _number(found["number"])):
            continue
        if sign or low or (is_budget and not is_vague):
            span = (low or found).start(), found.end()
            yield Mention(
                "floor" if re.search(_AT_LEAST, words, FLAGS) else "money", str(amount), *span
            )
            if low:
                yield Mention("floor", str(_number(low["number"])), *span, masks=False)
            if re.search(_ROUGHLY, words, FLAGS):
                yield Mention("roughly", True, *span, masks=False)
            if sign and len(meant := _CURRENCIES[sign.lower()]) == 1:
                yield Mention("currency", meant[0], *span, masks=False)
            if sign == "$":  # `check_currency` makes it the shop's own dollar
                yield Mention("dollar", "USD", *span, masks=False)


def _is_a_piece(found: re.Match[str]) -> bool:
    """Of a longer figure that could not be read, such as "1.200" or "1,20,000"."""
    start, end = found.span("number")
    spans = (figure.span() for figure in _FIGURE.finditer(found.string))
    return any(a <= start and end <= b and (a, b) != (start, end) for a, b in spans)


def _is_range(low: re.Match[str], high: re.Match[str]) -> bool:
    """Two round figures, rising: "2000 to 3000", but not the orders "88231 and 88232"."""
    link, figures = (
        low.string[low.end() : high.start()].strip().lower(),
        [_number(m["number"]) for m in (low, high)],
    )
    joins = ("to", "-", "~", "到", "至") + ("and",) * ("between" in (low["lead"] or "").lower())
    is_round = all(figure and figure >= 50 and figure % 50 == 0 for figure in figures)
    return link in joins and is_round and (figures[0] or 0) < (figures[1] or 0)


def _number(written: str) -> Decimal | None:
    if re.search(r",\d\d?$", written):
        written = written.replace(".", "").replace(",", ".")
    written = re.sub("[,' ]", "", written.lower())
    if found := re.fullmatch(r"([\d.]+)([kw]?)", written):
        amount = Decimal(found[1]) * {"": 1, "k": 1000, "w": 10_000}[found[2]]
    else:
        from cn2an import cn2an  # slow to import

        try:
            amount = Decimal(str(cn2an(written, "smart")))
        except (ValueError, KeyError):
            return None
    return amount.quantize(Decimal(1)) if amount == amount.to_integral() else amount


def _read_budget(value: Any) -> Any:
    if isinstance(value, str) and (found := _AMOUNT.fullmatch(normalise(value))):
        return _number(found["number"]) or value
    return value


Budget = Annotated[Annotated[Decimal, Field(gt=0, lt=10**12)] | None, BeforeValidator(_read_budget)]


def check_currency(skill: str, args: Args, price_currencies: Sequence[str]) -> str | None:
    """The currency to go by. The store has no exchange rates, so it asks rather than guess."""
    usual = [code for code, _ in Counter(price_currencies).most_common()]
    given = args.model_dump(mode="json", exclude_defaults=True)
    meant = given.get("currency", "").upper()
    if meant == "USD" and meant not in usual:  # "$" is the shop's own dollar or peso
        meant = next((c for c in usual if "$" in get_currency_symbol(c, _home_of(c))), meant)
    if meant and usual and meant not in usual:
        about = "at_least" if "at_least" in given and "budget" not in given else "budget"
        kept = {name: value for name, value in given.items() if name not in _OF_THE_BUDGET}
        raise Unclear("product.budget_currency", currency=usual[0]).fills(about, skill, kept)
    return meant or next(iter(usual), None)


def _home_of(currency: str) -> Locale:
    try:
        return Locale.parse(f"und_{currency[:2]}")
    except (UnknownLocaleError, ValueError):
        return Locale("en")
