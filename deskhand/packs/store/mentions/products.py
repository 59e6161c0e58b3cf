"""Finding an imported shop's own SKUs, kinds of goods and options in a message."""

import re
from collections.abc import Iterator

from deskhand import Mention
from deskhand.packs.store.mentions.order_numbers import shape_of
from deskhand.packs.store.products.lexicon import FLAGS, lexicon
from deskhand.packs.store.products.names import NameIndex

_LOOKBACK = 60
_SHOPPING = re.compile(
    r"(?:\b(?:recommend\w*|suggest\w*|(?:looking|shopping) for|best|cheapest|good|which|show me"
    r"|find me|(?:need|want|buy|like)(?= an? ))(?: (?!for |my |is |the (?!best|cheapest))[\w'-]+){0,3} "
    r"|(?:推荐|想买|哪[款个种]|最便宜|有什么|有没有)[^,。?!]{0,8})$",
    FLAGS,
)
_PRICE_BEFORE = re.compile(r"\b(?:how much|price of|cost of|about)\b[\w ']{0,12}$", FLAGS)
_PRICE_AFTER = re.compile(
    r" ?的?(?:(?:still )?in stock|available|costs?\b|come in|多少钱|价格|还?有货|有现货|怎么卖)",
    FLAGS,
)
_DEFINITE = re.compile(r"\b(?:the|this|that|my|your|and|with|vs) $", FLAGS)
_POINTED_AT = re.compile(
    r"(?:\b(?:an?|the|this|that|these|those|my|your|some|any|what|of|two|three|four|five|six|\d"
    r"|have|sell|carry|stock) "
    r"|[^\x00-\x7f] ?|^)$",
    FLAGS,
)
_CODE = re.compile(r"(?<![\w#])\w+(?:[-/.]\w+)*", FLAGS)
_ITEM_LABEL = re.compile(
    r"(?:\b(?:sku|item|product|article)(?: id| number)?|货号|编码)[ :#]*$", FLAGS
)
_SKU_LABEL = re.compile(r"(?:\bsku|货号|编码)[ :#]*$", FLAGS)
_IN_EXCHANGE = re.compile(
    r"(?:\b(?:exchange|swap|change|replace)\b.* (?:for|to|with) |换[成为] ?)", FLAGS
)
_SIZE_LABEL = re.compile(r"(?:\b(?:size|an?|in|to|for)| /|换[成为个]?|改[成为]?) ?$", FLAGS)


def skus_in(text: str, index: NameIndex) -> Iterator[Mention]:
    """One that is shaped like an order's number counts only where it is called an item."""
    for found in _CODE.finditer(text):
        if not (sku := index.sku_for(found[0])):
            continue
        before = _before(text, found.start())
        label = _SKU_LABEL.search(before)
        if not (label or _is_a_code(sku)):
            continue
        if shape_of(found[0]) not in index.shapes or _ITEM_LABEL.search(before):
            is_wanted = _IN_EXCHANGE.search(text[max(0, found.start() - 200) : found.start()])
            start = found.start() - len(label[0] if label else "")
            yield Mention("option" if is_wanted else "product", sku, start, found.end())


def _is_a_code(sku: str) -> bool:
    """One that could be a word, a count or a price needs its label."""
    is_a_figure = len(sku) <= 4 and re.fullmatch(r"[1-9][\d.]*|0\.\d+", sku)
    return len(sku) > 2 and not (sku.isalpha() or is_a_figure)


def named_in(text: str, index: NameIndex) -> Iterator[Mention]:
    """A product called just "Hoodie" is a kind to someone who is still choosing."""
    kinds = list(index.kinds.find(text))
    for start, end in index.find(text):
        if any(k.start <= start and end <= k.end and k[:2] != (start, end) for k in kinds):
            continue  # "hoodie" in "blue hoodie"
        name = text[start:end]
        is_kind = _SHOPPING.search(_before(text, start)) and index.kinds.holding(name)
        yield Mention("category" if is_kind else "product", name, start, end)


def kinds_in(text: str, index: NameIndex) -> Iterator[Mention]:
    for kind in index.kinds.find(text):
        words, before = text[kind.start : kind.end], _before(text, kind.start)
        is_shopping = _SHOPPING.search(before)
        is_priced = _PRICE_BEFORE.search(before) or _PRICE_AFTER.match(text, kind.end)
        is_particular = kind.is_described and (
            _DEFINITE.search(before) or len(index.kinds.holding(words)) == 1
        )
        if (is_priced or is_particular) and not is_shopping:
            yield Mention("product", words, kind.start, kind.end)
        elif is_shopping or kind.is_described or kind.is_category or _POINTED_AT.search(before):
            yield Mention("category", words, kind.start, kind.end)


def options_in(text: str, index: NameIndex) -> Iterator[Mention]:
    """Longest first. A short one, such as "M" or "9", needs a word such as "size" before it."""
    tokens = list(re.finditer(r"[^\x00-\x7f]|\w+(?:\.\d+)?", text, FLAGS)) if index.options else []
    first = 0
    while first < len(tokens):
        start = tokens[first].start()
        for last in reversed(range(first, min(first + 5, len(tokens)))):
            words = text[start : tokens[last].end()].casefold()
            is_short = (len(words) < 3 and words.isascii()) or words.isdecimal()
            letter = lexicon().sizes.get(words)
            if index.options.isdisjoint([words, letter]) or words in lexicon().ordinary:
                continue
            is_vague = is_short or words not in index.options  # "too small" asks for no S
            if not is_vague or _SIZE_LABEL.search(_before(text, start)):
                yield Mention("option", words, start, tokens[last].end(), masks=False)
                first = last
                break
        first += 1


def _before(text: str, position: int) -> str:
    return text[max(0, position - _LOOKBACK) : position]
