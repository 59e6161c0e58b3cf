"""The check on the only words in a reply that the model writes."""

import re
import unicodedata
from collections.abc import Iterable
from decimal import Decimal
from typing import Annotated

from deskhand.core.currencies import currency_codes, currency_symbols, currency_words
from deskhand.core.language.voice import escape
from deskhand.core.text import HAN

MAX_ADVICE_CHARACTERS = 1200

IS_ADVICE = object()
Advice = Annotated[str, IS_ADVICE]
"""A field of a model step's schema that the customer will read. It arrives checked and escaped."""

_SENTENCE_END = re.compile(r"(?<=[。！？])|(?<=[.!?])\s+|\n+")
_FIGURE = re.compile(r"\d+(?:,\d{3})*(?:\.\d+)?")
_NAME = re.compile(r"\b[A-Za-z]*(?:[a-z][A-Z]|[A-Z]\d)[A-Za-z0-9]*", re.ASCII)


def _any_of(words: Iterable[str]) -> str:
    longest_first = sorted(words, key=len, reverse=True)
    return "|".join(
        rf"(?<![a-z]){word}(?![a-z])" if word.isascii() and word.isalpha() else re.escape(word)
        for word in longest_first
    )


_WORDS = [*currency_words(), *currency_codes()]
_CURRENCY = _any_of(_WORDS)
_PLAIN_NAME = _any_of(word for word in currency_words(only_plain=True) if word[1:])
_BEFORE = _any_of(word for word in _WORDS if not re.search(f"[{HAN}]", word))
_MONEY = re.compile(
    rf"(?:{_BEFORE}) ?({_FIGURE.pattern})|({_FIGURE.pattern}) ?(?:{_CURRENCY})", re.IGNORECASE
)
_OF_PRICE = re.compile(
    rf"[{currency_symbols()}]|{_PLAIN_NAME}|{_MONEY.pattern}"
    r"|\b(?-i:[A-Z]{3}) ?\d|\d ?(?-i:[A-Z]{3})\b|\b(?:only|just|at|for) ?\d"
    r"|\b(?:cost(?:s|ing|ly|lier|liest)?|pric[eiy]\w*|cheap\w*|(?:in)?expensive|deare(?:r|st)"
    r"|afford\w*|landed|tax(?:e[sd]|able|ation)?|(?<!heavy.)dut(?:y|ies)"
    r"|(?:under|within|over|fits?) (?:your |the )?budget|cents?)\b"
    r"|[价税贵]|[运邮]费|便宜|划算|实惠|预算[之以]?内|只[要需] ?\d",
    re.IGNORECASE | re.ASCII,
)
_A_FEW = r"(?:a|one|two|three|four|five|six|seven|eight|nine|ten)[- ]"
# A figure in words cannot be matched against the facts, so it counts as unsupported.
_FIGURE_IN_WORDS = re.compile(
    r"\b(?:hundred|thousand|million|percent|half[- ]price|twice|double|triple|dozen"
    r"|(?:twen|thir|for|fif|six|seven|eigh|nine)ty|\w+teen|eleven|twelve"
    rf"|{_A_FEW}(?:hour|day|week|month|year|gram|times)s?)\b"
    rf"|(?:\b{_A_FEW}|[一二两三四五六七八九十半])(?:{_PLAIN_NAME})"
    r"|[一二两三四五六七八九十半][十百千万]|百分之"
    r"|[一二两三四五六七八九十半]个?(?:小时|天|周|月|年|元|克|折|倍|成)",
    re.IGNORECASE,
)
_ORDERS_AND_ACTIONS = re.compile(
    r"\b(?:(?<!in )order(?:s|ed)?|refund\w*|reimburs\w*|cancel\w*|ship(?:s|ped|ping|ment)"
    r"|deliver(?:ed|y|ies)|arriv\w+|parcel|package|courier|dispatch\w*|transit|on (?:its|the) way"
    r"|payment|paid|charged|credited|invoice\w*|approved|processed|issued|booked|reserved"
    r"|exchanged|replaced|returned|coupon|voucher|discount\w*|compensat\w+|warranty|guarantee\w*"
    r"|for free|free of charge|money back|(?:in|out of) stock|sold out"
    r"|(?:has|have) been|(?:I|we)(?:['’](?:ve|ll)| have| will| just| already| \w+ed| sent| put))\b"
    r"|订单|退款|退货|退回|换货|取消|发货|发出|寄出|送达|送到|签收|到货|到账|快递|物流|包裹|付款|支付"
    r"|发票|审批|批准|下单|优惠券|折扣|免费|赠送|赔|补偿|保修|质保|有货|缺货|库存"
    r"|已经?(?:为|帮|给|替|安排|提交|处理|办理)|(?:我|我们)(?:已|会|将)"
    r"|\byour \w+(?: \w+)? (?:was|were|has|have|will)\b|\b(?:money|card|account)\b"
    r"|已经?[退发寄送到放]|钱|卡上|账户"
    r"|https?:|www\.|\w@\w",
    re.IGNORECASE,
)
_OWN_ACTION = re.compile(
    r"\b(?:I|we)(?:['’](?:ve|ll)| have| will| just| already)\b"
    r"|\b(?:ordered|booked|reserved|approved|warranty|for free|free of charge)\b"
    r"|(?:我|我们)(?:已|会|将)|已经?(?:为|帮|给|替|安排|[下开]单|订|预[留约])|免费|保修|质保"
    r"|https?:|www\.|\w@\w",
    re.IGNORECASE,
)


def checked(advice: str, support: str, *, on_topic: bool = False, prices: bool = True) -> str:
    """Keep the sentences that claim no action and use only figures found in `support`.

    With `on_topic`, a sentence must also name one of the products in `support`, if that has any.
    Without `prices`, it may say nothing of one: in a list, a true price may be another item's.
    """
    support = unicodedata.normalize("NFKC", support)
    figures, amounts = _figures(support), _prices(support)
    names = set(_NAME.findall(support)) if on_topic else set()

    def is_safe(sentence: str) -> bool:
        sentence = unicodedata.normalize("NFKC", sentence)
        return (
            _figures(sentence) <= figures
            and (not names or not names.isdisjoint(_NAME.findall(sentence)))
            and _prices(sentence) <= amounts
            and (prices or not _OF_PRICE.search(sentence))
            and not _FIGURE_IN_WORDS.search(sentence)
            and not _ORDERS_AND_ACTIONS.search(sentence)
        )

    kept = ""
    for sentence in dict.fromkeys(part.strip() for part in _SENTENCE_END.split(advice)):
        if sentence and is_safe(sentence) and len(kept + sentence) <= MAX_ADVICE_CHARACTERS:
            kept += sentence if kept.endswith(("。", "！", "？")) else " " + sentence
    return escape(kept)


def is_supported(words: str, support: str) -> bool:
    """Whether a model's opinion claims no action of its own, no price, and no figure that `support` lacks.

    Staff read it, so it may use the words of their trade, such as "replaced" or "charged".
    """
    words, support = (unicodedata.normalize("NFKC", text) for text in (words, support))
    claims = _MONEY.search(words) or _OWN_ACTION.search(words)
    return _figures(words) <= _figures(support) and not claims


def _figures(text: str) -> set[Decimal]:
    return {Decimal(found.replace(",", "")) for found in _FIGURE.findall(text)}


def _prices(text: str) -> set[Decimal]:
    return _figures(" ".join(before or after for before, after in _MONEY.findall(text)))
