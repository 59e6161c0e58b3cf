"""Masking payment cards in text, while order, tracking and phone numbers stay as they are.

One number in ten passes a card's checksum by chance, so its shape and its label count too.
"""

import re
import unicodedata
from collections.abc import Iterator
from typing import Annotated, Any

from pydantic import AfterValidator
from stdnum import luhn

MASK = "•"

_GAP = r"[\s.,_/·\-‐-―−ー]"
_NOT_ASCII = re.compile(r"[^\x00-\x7f]")
_DIGITS = re.compile(r"\d+")
_RUN = re.compile(rf"\d+(?:{_GAP}{{1,3}}\d+)*")
_FEWEST_DIGITS, _MOST_DIGITS = 13, 19
_REACH = 60  # how many characters before a number can say what it is

# The prefixes and lengths that are issued today.
_ISSUED = re.compile(
    r"""(?: 4\d{3} | 5[0-8]\d\d | 2[2-7]\d\d | 35\d\d | 6\d{3} | 8[12]\d\d | 9792 ) \d{12}
      | 3[47]\d{13} | 3[0689]\d{12} | 62\d{15,17}""",
    re.VERBOSE,
)
_AS_EMBOSSED = re.compile(r"4 4 4 [234]|4 4 4 4 [123]|4 6 [45]")  # the lengths of its groups
# Longer numbers that are written in fours too: a postal tracking number, and an IBAN.
_POSTAL = re.compile(r"(?:420\d{5}(?:\d{4})?)?9[1-6]\d{18}(?:\d\d|\d{6})?|6129\d{16}")
_IBAN_START = re.compile(r"\b[A-Z]{2}$")


def _label(words: str) -> re.Pattern[str]:
    """One of these words, with nothing between it and a number but the likes of "no. is"."""
    filler = (
        r"[\W_]|number|num|nr|no|id|code|is|was|n[uú]m[eé]ro|nummer|es|est|ist|[号码碼號是为為番は]"
    )
    return re.compile(rf"(?:{words})(?:{filler}){{0,8}}$", re.IGNORECASE)


_CARD = _label(
    r"card|visa|amex|american express|discover|maestro|unionpay|jcb|debit|credit|\bcc"
    r"|tarjeta|carte|karten?|卡|银联|カード"
)
_PARCEL = _label(
    r"track(?:ing)?|parcel|package|shipment|waybill|awb|fedex|dhl|usps|canada post|seguimiento"
    r"|suivi|sendungs?|运单|運單|快递单?|物流单?|追跡|伝票"
)
_OTHER = _label(
    r"order|invoice|serial|imei|skus?|barcode|phone|mobile|\btel|whatsapp|tax|pedido|commande"
    r"|bestell(?:ung)?|[单單]|税|电话|手机|注文"
)
_PREFIX = re.compile(r"(?:[A-Z]|\+ ?)$")  # as in SF1234…, or a country's code

_CODE = r"(?<![\d•])(?P<code>\d(?: ?\d){2}\d?)(?![.,/-]?\d)"
_CODE_NAME = (
    r"(?<![a-z])(?:cv[vcn]2?|cv2|ccv|csc)(?![a-z])"
    r"|(?<!gate )(?<!door )(?<!building )security (?:code|number)|card (?:verification )?(?:code|value)"
    r"|(?:digits|numbers?|code) on the back|安全[码碼]|[卡背]背?[面后]的?(?:后|末)?[三3]位"
    r"|c[oó]digo de seguridad|cryptogramme|code de s[eé]curit[eé]|pr[uü]f(?:nummer|ziffer)"
    r"|sicherheitscode|セキュリティー?コード"
)
_IS = r"(?:[\W_]|is|are|was|it'?s|code|number|no|of|on|my|the|card|es|est|ist|[是为為は码数字]){0,14}?"
_NAMED_CODES = (
    re.compile(rf"(?:{_CODE_NAME}){_IS}{_CODE}", re.IGNORECASE),
    re.compile(rf"(?<![#\w]){_CODE} (?:is|as) (?:the|my|its) (?:{_CODE_NAME})", re.IGNORECASE),
)
# These are a card's code only in a text that has a card.
_LOOSE_CODE = re.compile(
    r"(?:(?<!zip )(?<!post )(?<!postal )(?<!error )\bcode|\bpin|\bcid|\bsec|digits|the back|[码碼]|背面)"
    rf"{_IS}{_CODE}",
    re.IGNORECASE,
)
_EXPIRY = r"(?:0?[1-9]|1[0-2]) ?[/|.\-月] ?(?:20)?\d\d(?!\d)|(?:0[1-9]|1[0-2])[ ]?[2-4]\d(?!\d)"
_NAMED_EXPIRY = re.compile(  # likewise; a month's name stays, as all letters do
    r"(?:\bexp(?:ir[a-z]*)?\b|\b(?:valid|good) (?:thru|through|until|till|to)|有效期|caduc[a-z]*|gültig bis)"
    r"(?:[\W_]|date|is|in|on|[至到是为]){0,6}?"
    rf"(?P<expiry>20\d\d ?[/.\-年] ?\d\d?|{_EXPIRY}|[a-z]{{3,9}}[ ./'-]{{1,2}}(?:20)?\d\d(?!\d))",
    re.IGNORECASE,
)
_DETAILS = re.compile(
    rf"\W{{0,3}}(?:exp(?:ir[a-z]*)?\b|有效期|{_CODE_NAME}|\d\d/\d\d\W+\d{{3}}\b)", re.IGNORECASE
)
_AFTER_CARD = re.compile(
    rf"(?:\W{{0,3}}(?:(?:exp[a-z]*|valid|thru|until|date|有效期至?)\W{{0,3}}){{0,3}}(?P<expiry>{_EXPIRY}))?"
    rf"(?:(?:[\s,;:|/()\-、]|and){{1,5}}{_CODE}(?! ?(?:[元块円€%]|dollars|euros|yuan|usd)))?",
    re.IGNORECASE,
)


def mask_cards(text: str, *, label: str = "") -> str:
    """The text without card numbers, expiry dates and security codes. `label` names its field."""
    if text.isascii() and not _DIGITS.search(text):
        return text
    lead = f"{label}: " if label else ""
    plain = lead + _NOT_ASCII.sub(lambda found: _plain(found[0]), text)
    cards = [span for run in _RUN.finditer(plain) for span in _cards_in(run)]
    hidden = [*cards]
    for _, end in cards:
        if after := _AFTER_CARD.match(plain, end):
            hidden += [after.span("expiry"), after.span("code")]
    for pattern in (*_NAMED_CODES, _LOOSE_CODE) if cards else _NAMED_CODES:
        hidden += [found.span("code") for found in pattern.finditer(plain)]
    if cards:
        hidden += [found.span("expiry") for found in _NAMED_EXPIRY.finditer(plain)]
    places = {at - len(lead) for span in hidden for at in range(*span) if plain[at].isdigit()}
    return "".join(MASK if at in places else one for at, one in enumerate(text)) if places else text


def mask_cards_in(value: Any, label: str = "") -> Any:
    """`mask_cards` for everything inside a JSON value."""
    match value:
        case str():
            return mask_cards(value, label=label)
        case int() if MASK in (masked := mask_cards(str(value), label=label)):
            return masked
        case dict():
            return {mask_cards(key): mask_cards_in(item, key) for key, item in value.items()}
        case list():
            return [mask_cards_in(item, label) for item in value]
    return value


Masked = Annotated[str, AfterValidator(mask_cards)]


def _plain(character: str) -> str:
    """Its ASCII twin, if it has one. Always one character, so that places stay the same."""
    if character.isdecimal():
        return str(int(character))
    if unicodedata.category(character) == "Cf":  # invisible, and often pasted along
        return " "
    return unicodedata.normalize("NFKC", character)[0]


def _cards_in(run: re.Match[str]) -> Iterator[tuple[int, int]]:
    """A run of digits may hold more than a card: an order number before it, or a date after."""
    if len(run[0]) < _FEWEST_DIGITS:
        return
    text = run.string
    groups = list(_DIGITS.finditer(text, *run.span()))
    is_iban = len(groups[0][0]) == 2 and _IBAN_START.search(_before(text, run.start()))
    if is_iban or _POSTAL.fullmatch("".join(group[0] for group in groups)):
        return
    first = 0
    while first < len(groups):
        card = _card_among(text, groups[first : first + _MOST_DIGITS], len(groups))
        if card:
            yield card[0].start(), card[-1].end()
        first += len(card) or 1


def _card_among(text: str, groups: list[re.Match[str]], in_run: int) -> list[re.Match[str]]:
    """The groups of digits that make a card, counting from the first; or none."""
    is_named = bool(_CARD.search(_before(text, groups[0].start())))
    mistyped: list[re.Match[str]] = []
    digits = lengths = ""
    for count, group in enumerate(groups, 1):
        digits, lengths = digits + group[0], f"{lengths} {len(group[0])}".lstrip()
        if len(digits) not in range(_FEWEST_DIGITS, _MOST_DIGITS + 1):
            continue
        is_embossed = bool(_AS_EMBOSSED.fullmatch(lengths))
        stands_apart = is_embossed or count in (1, in_run)
        if not (stands_apart or is_named):
            continue
        is_valid, is_issued = luhn.is_valid(digits), bool(_ISSUED.fullmatch(digits))
        if is_named:
            if is_valid and is_issued:
                return groups[:count]
            if stands_apart and (is_valid or is_issued):
                mistyped = groups[:count]
        elif is_valid and _reads_as_card(text, groups[:count], is_issued, is_embossed):
            return groups[:count]
    return mistyped


def _reads_as_card(
    text: str, groups: list[re.Match[str]], is_issued: bool, is_embossed: bool
) -> bool:
    """For a number that passes the checksum, but that nothing calls a card."""
    start, end = groups[0].start(), groups[-1].end()
    before = _before(text, start)
    if ", " in text[start:end]:  # a list of short order numbers
        return False
    if _DETAILS.match(text, end):
        return True
    if _PARCEL.search(before) or _PREFIX.search(before):
        return False
    return is_issued and (is_embossed or not _OTHER.search(before))


def _before(text: str, at: int) -> str:
    return text[max(0, at - _REACH) : at]
