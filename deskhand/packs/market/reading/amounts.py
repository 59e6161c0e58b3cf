"""Budgets, ratings and destinations as shoppers write them. Each reader blanks what it has read."""

import re
from collections.abc import Collection
from dataclasses import dataclass
from decimal import Decimal
from functools import cache

from babel import Locale
from babel.numbers import get_territory_currencies, list_currencies

from deskhand.packs.market.glossary import FOLDER
from deskhand.sdk.files import read_yaml
from deskhand.sdk.money import currency_words
from deskhand.sdk.text import locale_of

_UNITS = "one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen"
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
_IN_WORDS = {word: n for n, word in enumerate(_UNITS.split(), 1)} | {
    "hundred": 100,
    "thousand": 1000,
}
_IN_WORDS |= {word: n * 10 for n, word in enumerate(_TENS.split(), 2)}
_SPOKEN = "|".join(_IN_WORDS)
_NUMBER = (
    r"\d+(?:\.\d+)?[百千万][\d一二两三四五六七八九十百千]*|\d{1,3}(?:[,. ]\d{3})+(?:[.,]\d\d?)?(?!\d)"
    r"|\d{1,9}(?:[.,]\d\d?)?(?:[kw]\b)?(?!\d)|(?:几(?=[十百千])|[一二两三四五六七八九十百])[零一二两三四五六七八九十百千万]*"
    rf"|\b(?:a )?(?:couple (?:of )?(?=hundred|thousand))?(?:{_SPOKEN})(?:(?: and |[ -])(?:{_SPOKEN}))*\b"
)
_AT_MOST = (
    r"\b(?:under|below|within|up to|at most|max(?:imum)?(?: of)?|(?:less|lower|cheaper) than|between"
    r"|(?:no|not|nothing)(?: \w+){0,2}? (?:more than|over|above|exceed(?:ing)?)|around|about|roughly"
    r"|(?:\w+n't|cannot)(?: \w+){1,3}? (?:more than|over|above)"
    r"|budget(?: is| of)?|keep (?:it|them) to|spend|afford|limit(?: is)?|cap(?:ped)?(?: at)?)|<=?|≤"
    r"|预算(?:不多,|有限,)?[是为在就只有]{0,3}|(?:不要?|别|不能|不想)(?:[超高贵]过|[高多]于|超出?)|低于|少于"
    r"|(?:最[多高]|顶多|只[想能有])(?:能?[花出])?|大[概约]|控制在|价[位格钱]在?|上限|不到"
)
_AT_LEAST = (
    r"\b(?:at least|from|min(?:imum)?|(?:no|not|nothing) (?:(?:less|cheaper|lower) than|under|below))"
    r"|>=?|至少|不要?[低少]于"
)
_OVER = r"\b(?:over|above|more than)|超过|高于"  # "over $20" may go on "is too much"
_TRAILING = (
    r"以[上内下]|之[间内下]|左右|上下|出头|封顶|顶天|的?预算|内|(?<=[百千])的"
    r"|(?:budget|or (?:less|under|below|more)|max|tops|at most|to spend|is (?:my|the) (?:limit|max|budget))\b"
)
_NOT_MONEY = re.compile(
    r"[ -]?(?:(?:day|hour|week|month|year|inch|inche|star|piece|pc|pack|item|option|pair|liter|litre"
    r"|metre|meter|gram)s?\b|(?:[gt]b|k?g|mah|[cm]?m|ml|l|oz|lbs?|w|v|ft)\b"
    r"|[%\"天寸克个年周岁件米升斤星分人款只条双点些下套]|小时|英寸|厘米|毫[升安米]|公斤)",
    re.ASCII,
)
_RATING = re.compile(
    r"(?:\b(?:rated|ratings?)(?: of| is)?|评分|评价)"
    r"(?: ?(?:at least|above|over|>=?|要?在|要|不低于|至少|高于|大于))?"
    r" ?(?P<a>[1-5](?:\.\d\d?)?|[三四五])(?!\d)(?:\+| ?stars?|[分星])?(?: or \w+| and up|及?以上)?"
    r"|(?:\b(?:at least|above|over) |至少)?(?<![\d.])(?P<b>[1-5](?:\.\d\d?)?|[三四五]|four|five)\+?[ -]?"
    r"(?:stars?\b|星|分(?=及?以上)|ratings?\b)(?: or \w+| and up|及?以上)?",
    re.ASCII,
)
_TO = (
    r"(?:\b(?:to|into|i'm in|i am in|i live in|we're in|based in|delivered in|destination:?"
    r"|(?:me|us|him|her|them|(?:for|to) my \w+|lives?|living|address(?: is)?) in) (?:the )?"
    r"|[寄发送运邮](?:到|往|去|至|回)?|收货地址?[在是:]?|我(?:人|住)?在|[人住给]在)"
)
_ON_A_TRIP = re.compile(r"(?:trip|travel\w*|going|flying|holiday|vacation) $")


@dataclass(frozen=True)
class Budget:
    most: Decimal | None = None
    least: Decimal | None = None
    currencies: tuple[str, ...] = ()  # what its sign can mean, the likeliest first
    figures: tuple[Decimal, ...] = ()  # every amount that was seen
    may_be_least: bool = False  # `most` is a bound, and the words do not say which


def blanked(text: str, start: int, end: int) -> str:
    """A comma stays in its place, so that the words on either side do not join."""
    return text[:start] + ",".ljust(end - start) + text[end:]


def budget_in(text: str) -> tuple[Budget, str]:
    """A number is money if it has a currency, or words such as "under" beside it."""
    most: list[Decimal] = []
    least: list[Decimal] = []
    either: list[Decimal] = []
    currencies: tuple[str, ...] = ()
    for found in _amounts().finditer(text):
        sign = found["before"] or found["after"] or found["between"]
        low, high = _number(found["number"]), _number(found["upper"] or found["number"])
        is_cued = found["most"] or found["least"] or found["over"] or found["trail"]
        is_counted = _NOT_MONEY.match(text, found.end("upper" if found["upper"] else "number"))
        is_a_piece = found["number"] in ("一", "两", "one") and not is_cued  # 一块 is "a piece of"
        if not low or not high or is_a_piece or not (sign or (is_cued and not is_counted)):
            continue
        is_over = found["over"] or found["trail"] in ("以上", "or more")
        (
            most if found["upper"] else least if found["least"] else either if is_over else most
        ).append(high)
        least += [low] if low < high else []
        currencies = _signs().get(sign, currencies)
        text = blanked(text, *found.span())
    least += [amount for amount in either if most and amount < min(most)]
    limits = min(most or either, default=None), max(least, default=None)
    return Budget(*limits, currencies, (*most, *least, *either), bool(either and not most)), text


def is_a_measure(text: str, start: int) -> bool:
    """Whether the figure that starts here has a unit that is no currency."""
    figure = re.compile(_NUMBER).match(text, start)
    return bool(figure and _NOT_MONEY.match(text, figure.end()))


def rating_in(text: str) -> tuple[float | None, str]:
    found = _RATING.search(text)
    rating = _number(found["a"] or found["b"]) if found else None
    return (
        (min(5.0, float(rating)), blanked(text, *found.span()))
        if found and rating
        else (None, text)
    )


def destination_in(text: str) -> tuple[str | None, str]:
    for found in _destinations().finditer(text):
        if not _ON_A_TRIP.search(text, 0, found.start()):
            return _places()[found[1]], blanked(text, *found.span())
    return None, text


def currency_of(country: str) -> str:
    return str(next(iter(get_territory_currencies(country)), "USD"))


def country_name(country: str, language: str) -> str:
    return str(locale_of(language).territories.get(country, country))


def is_country(code: str) -> bool:
    return code in _places().values()


def _number(written: str) -> Decimal | None:
    if words := re.findall(rf"\b(?:{_SPOKEN})\b", written):
        total = 2 if "couple" in written else 0
        for value in map(_IN_WORDS.__getitem__, words):
            total = (
                total + value if value < 100 else total - total % 1000 + (total % 1000 or 1) * value
            )
        return Decimal(total)
    digits = re.sub(r"[,. ](?=\d{3})", "", written).replace(",", ".")
    if found := re.fullmatch(r"(\d+(?:\.\d+)?)([kw]?)", digits):
        return Decimal(found[1]) * {"": 1, "k": 1000, "w": 10_000}[found[2]]
    # 两三百 is "two or three hundred", and 几十 at most ninety.
    digits = digits.replace("几", "九")
    digits = re.sub("^[一二两三四五六七八](?=[二两三四五六七八九][十百千万])|^(?=百)", "", digits)
    from cn2an import cn2an  # slow to import

    try:
        return Decimal(f"{cn2an(re.sub('^百', '一百', digits), 'smart'):.2f}")
    except (ValueError, KeyError):
        return None


@cache
def _signs() -> dict[str, tuple[str, ...]]:
    in_use = {currency_of(country) for country in set(_places().values())} & list_currencies()
    # Codes that are also English words would make money of "top 5" or "3 cup".
    codes = {
        code.lower(): (code,) for code in in_use - {"ALL", "TOP", "CUP", "PEN", "MOP", "GEL", "TRY"}
    }
    return codes | currency_words()


@cache
def _amounts() -> re.Pattern[str]:
    sign = _either(_signs())
    return re.compile(
        rf"(?:(?:(?P<most>{_AT_MOST})|(?P<least>{_AT_LEAST})|(?P<over>{_OVER}))[ :]{{0,2}})?"
        rf"(?:(?P<before>{sign}) ?)?"
        rf"(?(before)|(?<![\w.]))(?P<number>{_NUMBER})(?: ?(?P<between>{sign}))?"
        rf"(?: ?(?:-|~|to|到|至|(?(most)and|-)) ?(?:{sign})? ?(?P<upper>{_NUMBER}))?"
        rf"(?:[多来]|-?ish\b)?(?: ?(?P<after>{sign}))?(?: ?(?P<trail>{_TRAILING}))*",
        re.ASCII,
    )


@cache
def _places() -> dict[str, str]:
    places = {
        name.lower(): code
        for language in ("en", "zh")
        for code, name in Locale(language).territories.items()
        if code.isalpha() and code not in ("EU", "EZ", "UN", "ZZ", "QO", "XA", "XB")
    }
    more = read_yaml(FOLDER / "places.yaml")["countries"]
    return places | {name: code for code, names in more.items() for name in names.split(", ")}


@cache
def _destinations() -> re.Pattern[str]:
    return re.compile(f"{_TO}({_either(_places())})", re.ASCII)


def _either(words: Collection[str]) -> str:
    """The longest first, and no Latin one inside a longer word."""
    return "|".join(
        "(?<![a-z])" * word[0].isascii() * word[0].isalpha()
        + re.escape(word)
        + "(?![a-z])" * word[-1].isascii() * word[-1].isalpha()
        for word in sorted(words, key=len, reverse=True)
    )
