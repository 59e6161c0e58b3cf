"""Finding orders, products, categories, budgets and needs in a message."""

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from itertools import pairwise

from deskhand import Mention, Queryable
from deskhand.packs.store.mentions import order_numbers, products
from deskhand.packs.store.mentions.addresses import addresses_and_titles_in
from deskhand.packs.store.policy.reasons import reason_in
from deskhand.packs.store.products.budgets import amounts_in
from deskhand.packs.store.products.indexing import name_index
from deskhand.packs.store.products.lexicon import FLAGS, any_word, lexicon
from deskhand.packs.store.products.names import NameIndex, is_model_word
from deskhand.sdk.text import WORD, clauses_in

_PHONE_NUMBER = re.compile(
    r"(?:手机号码?|电话|\b(?:phone|mobile) (?:number|no\.?)(?: is)?)[ :是为]*(\+?\d[\d -]{6,18}\d)",
    FLAGS,
)
_ROUND_FIGURE = re.compile(
    r"(?:(?P<lead>\b(?:make it|(?:raise|up|lower) it to|total(?: of)?) |(?:[加提升降]高?到|总共|一共|总价) ?)"
    r"|(?P<for> for )|(?<=[ ,]))(?P<figure>[1-9]\d{0,3}[05]0)"
    r"(?:(?P<trail> (?:in )?total\b| altogether\b)|(?= ?(?:[,.?!;。吧呢]|$)| (?:please|then|instead)\b))",
    FLAGS,
)
_UNWANTED = re.compile(
    r"(?:\b(?:not|except|other than|anything but|besides|don't (?:want|like)) (?:the |an? )?"
    r"|不要|除了|不喜欢) ?$",
    FLAGS,
)
_MODEL_NAME = re.compile(
    r"\b[A-Za-z][A-Za-z0-9]{1,29}\b(?: (?:\d{1,2}\b|(?i:pro|max|mini|plus|lite|ultra)\b))*",
    re.ASCII,
)

# Where two things are set side by side, both are products, even one that the store does not sell.
_SIDE = r"(?:the |a |an |your )?([^,.?!;:。\n]{2,40}?)"
_END = r"(?= ?(?:[,.?!;:。\n]|$)| (?:for|and|which|in|on|to|please|if|then|when)\b)"
_HAN_SIDE = r" ?([a-z0-9][a-z0-9 +-]{1,30}|[^ ,.?!;:。\n]{2,12}?) ?"
_PAIRS = [
    re.compile(pattern, FLAGS)
    for pattern in (
        rf"\b(?:compare|comparing|comparison of|between) {_SIDE} "
        rf"(?:and|with|to|against|or|vs\.?|versus) {_SIDE}{_END}",
        rf"(?:^|(?<=[,.?!;:] )){_SIDE} (?:vs\.?|versus) {_SIDE}{_END}",
        rf"\b(?:better|best)[,:] {_SIDE} or {_SIDE}{_END}",
        rf"(?:对比|比较|比比|比(?=一下))(?:一?下)?+{_HAN_SIDE}(?:和|跟|与|、|vs){_HAN_SIDE}(?=[,.?!;。\n]|$|的|哪|这两|有)",
        rf"(?:^|(?<=[,.?!;:。])){_HAN_SIDE}(?:和|跟|与|还是){_HAN_SIDE}(?=,?哪|有什么|有啥|的区别|比|怎么选)",
    )
]
_NOT_A_NAME = re.compile(
    r"^(?:it|this|that|these|those|them|other|one|two|both|mine|my)\b|^[这那它我]", FLAGS
)

_OWNS = re.compile(
    r"(?:\b(?:i|we)(?:'ve| have| already| just| recently| also| do| currently)* "
    r"(?:have|own|got|use|bought|purchased)"
    r"|(?:^|[,.] )(?:already )?(?:have|own|got)|\bmy(?: phone is)?|\bi'm (?:using|on)|\bowner of)"
    r"(?: (?:an?|the|your|new|old|existing|current|bit|own|pair of|some))* $"
    r"|(?:(?<!没)(?<!你们)(?<!还)有了?|我的|在用的?|用的是?|买了|买的|入手了|手机是|我那[台部个]?|我这[台部个]?)"
    r"(?:一?[台部个副只块款]|的| )*(?:[^ -~]{2} )?$",
    FLAGS,
)
_OWNED_AFTER = re.compile(
    r" ?(?:(?:that |which )?i (?:already )?(?:have|own|bought)|owner|用户|我?已经有)", FLAGS
)
_JOINS = re.compile(r"(?:[ ,、和跟与加+]|and|an?|the|一[台部个副只块])*", FLAGS)

_COUNT = re.compile(
    r"(?:\b(\d\d?|one|two|three|four|five|six) (?:of (?:the|my) )?|([\d一两三四五六])[个件只台副])$",
    FLAGS,
)
_NUMERALS = ("one一", "two两", "three三", "four四", "five五", "six六")
_PHRASES = {
    ("claim", "charged_twice"): r"(?:i was |you )?(?:charged (?:me )?twice|double charged)"
    r"|重复扣了?款|扣了两次[钱款]?",
    ("claim", "missing_item"): r"(?:item|part) (?:is|was) missing|[少漏]发了?",
    ("refund_to", "store_credit"): r"(?:(?:as|for|in|on|(?:in|on)?to) (?:my )?)?store credit"
    r"|(?<=退)到余额",
}
_LONGEST_REASON = 10  # words or Chinese characters


async def recognise(text: str, db: Queryable | None) -> list[Mention]:
    return mentions_in(text, await name_index(db) if db else _no_names())


@cache
def _no_names() -> NameIndex:
    return NameIndex.of([])


def mentions_in(text: str, index: NameIndex) -> list[Mention]:
    """Surer readings come first, and a later one may not overlap them."""
    found: list[Mention] = []
    for reading in (
        order_numbers.of_returns(text),
        order_numbers.shaped(text, index.shapes, surely=True),
        order_numbers.labelled(text),
        addresses_and_titles_in(text),
        _phone_numbers(text),
        _phrases(text),
        products.skus_in(text, index),
        products.named_in(text, index),
        amounts_in(text),
        _bare_budgets(text, index),
        order_numbers.shaped(text, index.shapes, surely=False),
        order_numbers.bare(text),
        products.kinds_in(text, index),
        _products(text, _model_names(text)),
    ):
        found += _clear_of(found, reading)
    found += _clear_of(found, _needs(text))
    found += _clear_of(found, _options(text))
    found += _clear_of(found, _categories(text))
    found += _clear_of(found, products.options_in(text, index))
    found = _with_compared(text, found)
    owned = list(_owned(text, found))
    found += list(_unwanted(text, found))
    found += [*_counted(text, found), *_reasons(text)]
    return sorted(
        [*found, *owned, *_listed(text, _clear_of(owned, found)), *_between_options(text, found)],
        key=lambda mention: mention.start,
    )


def _clear_of(taken: Sequence[Mention], reading: Iterable[Mention]) -> list[Mention]:
    used = {position for mention in taken for position in range(mention.start, mention.end)}
    return [mention for mention in reading if used.isdisjoint(range(mention.start, mention.end))]


def _phrases(text: str) -> Iterator[Mention]:
    for (kind, value), pattern in _PHRASES.items():
        yield from (Mention(kind, value, *at.span()) for at in re.finditer(pattern, text, FLAGS))


def _reasons(text: str) -> Iterator[Mention]:
    """A reason ends its clause, as in "88232 is broken". What leads up to it is judged apart."""
    for clause in clauses_in(text):
        for word in list(WORD.finditer(clause.text))[-_LONGEST_REASON:]:
            if reason := reason_in(clause.text[word.start() :]):
                yield Mention(
                    "reason", reason, clause.start + word.start(), clause.end, masks=False
                )
                break


def _counted(text: str, found: Sequence[Mention]) -> Iterator[Mention]:
    """The "two" of "two mugs", which also counts as a part of their name."""
    for thing in (mention for mention in found if mention.kind in ("product", "category")):
        if said := _COUNT.search(text, max(0, thing.start - 20), thing.start):
            word = (said[1] or said[2]).lower()
            count = next((n for n, words in enumerate(_NUMERALS, 1) if word in words), None)
            if count := count or int(word):
                yield Mention("count", (thing.value, count), *said.span(), masks=False)
                yield Mention(thing.kind, thing.value, *said.span(), masks=False)


def _phone_numbers(text: str) -> Iterator[Mention]:
    """Known only so that they are not taken for orders."""
    return (Mention("contact", found[1], *found.span()) for found in _PHONE_NUMBER.finditer(text))


def _bare_budgets(text: str, index: NameIndex) -> Iterator[Mention]:
    """A round figure with no currency: "a phone for 2000", "make it 3000"."""
    for found in _ROUND_FIGURE.finditer(text):
        before = text[max(0, found.start() - 60) : found.start()]
        kinds = [*_categories(before), *products.kinds_in(before, index)]
        is_shopping = any(
            kind.end == len(before)
            and not re.search(r"\b(?:the|my) $", before[: kind.start], FLAGS)
            for kind in kinds
        )
        if found["lead"] or found["trail"] or (found["for"] and is_shopping):
            yield Mention("money", found["figure"], found.start("figure"), found.end())


def _options(text: str) -> Iterator[Mention]:
    for name, words in lexicon().options.items():
        for found in any_word(*words).finditer(text):
            yield Mention("option", name, *found.span(), masks=False)
    for found in re.finditer(r"\b(\d{1,4}) ?([gt])b?\b", text, FLAGS):
        yield Mention("option", f"{found[1]}{found[2].upper()}B", *found.span(), masks=False)


def _products(text: str, spans: Iterable[tuple[int, int]]) -> Iterator[Mention]:
    return (Mention("product", text[start:end], start, end) for start, end in spans)


def _model_names(text: str) -> Iterator[tuple[int, int]]:
    for found in _MODEL_NAME.finditer(text):
        word = found[0].split()[0]
        if is_model_word(word) and not re.fullmatch(
            r"ipx?\d+|wifi\d?|ios\d*|paypal|wechat", word, FLAGS
        ):
            yield found.span()


def _needs(text: str) -> Iterator[Mention]:
    return (Mention("need", name, *at.span(), masks=False) for name, at in lexicon().needs_in(text))


def _categories(text: str) -> Iterator[Mention]:
    return (Mention("category", name, *at.span()) for name, at in lexicon().categories_in(text))


def _with_compared(text: str, found: list[Mention]) -> list[Mention]:
    for pair in (pair for pattern in _PAIRS for pair in pattern.finditer(text)):
        for side in (1, 2):
            name, start = pair[side].strip(), pair.start(side)
            inside = [mention for mention in found if mention.overlaps(*pair.span(side))]
            # "Galaxy watch" names a product; a bare "watch" does not.
            is_bare = any(m.kind != "category" or m.start == start for m in inside)
            is_bare |= lexicon().ordinary.issuperset(name.lower().split())
            if not is_bare and len(name.split()) <= 4 and not _NOT_A_NAME.match(name):
                found = [m for m in found if m not in inside]
                found.append(Mention("product", name, start, start + len(name)))
    return found


def _listed(text: str, found: Sequence[Mention]) -> Iterator[Mention]:
    """Kinds of device named in a row: "a speaker, a vacuum and a camera"."""
    kinds = sorted((m for m in found if m.kind == "category"), key=lambda mention: mention.start)
    joined = [
        pair for pair in pairwise(kinds) if _JOINS.fullmatch(text, pair[0].end, pair[1].start)
    ]
    for kind in dict.fromkeys(kind for pair in joined for kind in pair):
        yield Mention("listed_category", kind.value, kind.start, kind.end, masks=False)
    for before, after in joined:  # so that a comma inside the list does not end the clause
        yield Mention("list", None, before.end, after.start, masks=False)


def _between_options(text: str, found: Sequence[Mention]) -> Iterator[Mention]:
    """So that the comma in "navy, size L" does not end the clause."""
    options = sorted((m for m in found if m.kind == "option"), key=lambda mention: mention.start)
    for before, after in pairwise(options):
        if re.fullmatch(r", ?(?:in )?(?:size )?", text[before.end : after.start], FLAGS):
            yield Mention("list", None, before.end, after.start, masks=False)


def _unwanted(text: str, found: Sequence[Mention]) -> Iterator[Mention]:
    for thing in (mention for mention in found if mention.kind == "product"):
        if said := _UNWANTED.search(text, max(0, thing.start - 30), thing.start):
            yield Mention("unwanted_product", thing.value, said.start(), thing.end, masks=False)


def _owned(text: str, found: Sequence[Mention]) -> Iterator[Mention]:
    """What the customer says they have: "my S1", and both of "I own an S1 and a watch"."""
    run_ends = None
    for thing in sorted(
        (m for m in found if m.kind in ("product", "category")), key=lambda m: m.start
    ):
        if (
            _OWNS.search(text[max(0, thing.start - 50) : thing.start])
            or _OWNED_AFTER.match(text, thing.end)
            or (
                run_ends
                and _JOINS.fullmatch(text, run_ends, thing.start)
                and "," not in text[run_ends : thing.start]
            )
        ):
            run_ends = thing.end
            yield Mention(f"owned_{thing.kind}", thing.value, thing.start, thing.end, masks=False)
