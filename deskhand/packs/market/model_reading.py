"""A model's reading of a request: what it is asked, and how much of its answer is taken."""

import json
from collections.abc import Iterable
from decimal import ROUND_DOWN, Decimal
from typing import Annotated

from babel import Locale
from babel.languages import get_official_languages
from pydantic import BaseModel, Field

from deskhand.packs.market.glossary import concepts, fold, kind_of
from deskhand.packs.market.pricing.tariffs import CENT
from deskhand.packs.market.reading.amounts import budget_in, is_country
from deskhand.packs.market.reading.intent import Intent, once
from deskhand.packs.market.reading.phrases import as_one, phrase_in, pieces_in, words_in

MOST_NAMES = 50

PROMPT = """\
Read a shopper's message for a search of marketplace listings. Leave out what it does not say.
- is_purchase: false only for small talk, or a question that asks for nothing to buy.
- is_follow_up: it changes the earlier request, if one is shown. Then give every field as it now \
stands, and in `lifted` each earlier exclusion that it withdraws, or "budget".
- products: the plain English name of the thing to buy. If the message only describes a need, \
up to four kinds of product that would meet it.
- label: what is wanted, in a few words of the shopper's language, without budget or exclusions.
- names: up to 40 words or two-word phrases of which a fitting listing's title would have one: \
what sellers call the thing, and its synonyms, in each of the listings' languages. The search \
finds nothing else, and you will judge what it finds, so be generous.
- exclude: each material, colour, brand or feature that is refused, in one or two English words. \
exclude_said: the same list, in the shopper's language.
- prefer: each quality that is asked for, in English. Use "cheap", "premium", "popular", "niche" and \
"well rated" where they apply.
- budget, floor: the most and the least to spend, as the message gives them. Do no arithmetic. \
count: how many separate items that budget must pay for, if several; a set or a pack is one. \
currency: its ISO 4217 code, if the message shows it. cheaper: they want less than the last list cost.
- min_rating: out of 5. destination: the ISO 3166 code of the country to deliver to."""

Short = Annotated[str, Field(max_length=80)]
Amount = Annotated[float, Field(ge=0, lt=1e12)]


class Reading(BaseModel, allow_inf_nan=False):
    is_purchase: bool
    is_follow_up: bool | None = None
    lifted: list[Short] | None = None
    products: list[Short] | None = None
    label: Short | None = None
    names: list[Short] | None = None
    exclude: list[Short] | None = None
    exclude_said: list[Short] | None = None
    prefer: list[Short] | None = None
    budget: Amount | None = None
    floor: Amount | None = None
    count: Annotated[int, Field(ge=0, le=1000)] | None = None
    currency: Short | None = None
    cheaper: bool | None = None
    min_rating: Annotated[float, Field(ge=0, le=5)] | None = None
    destination: Short | None = None


def shown(message: str, before: Intent | None, currencies: Iterable[str]) -> str:
    """A listing's currency is the best sign of its language."""
    codes = (
        get_official_languages("DE" if c == "EUR" else c[:2], de_facto=True) for c in currencies
    )
    spoken = dict.fromkeys(["en", *(one.partition("_")[0] for own in codes for one in own[:1])])
    data: dict[str, object] = {
        "listings_languages": [Locale("en").languages.get(c, c) for c in spoken]
    }
    if before:
        data["earlier_request"] = {"messages": before.request, "excluded": before.ruled_out}
    return json.dumps(data | {"message": message}, ensure_ascii=False)


def adopted(ruled: Intent, reading: Reading, before: Intent | None) -> Intent:
    """The model's reading, in which what the rules plainly found as a limit still stands.

    `ruled` is the rules' reading of this message alone, and `before` the request that it changes.
    """
    products = [fold(name) for name in reading.products or () if name.strip()][:4]
    phrases = [phrase_in(name, pieces_in(name), is_query=True) for name in products]
    category = once(*(phrase.products for phrase in phrases))
    liked = once(*(words_in(fold(words))[:2] for words in reading.prefer or ()))
    lifted = [as_one(words) for words in reading.lifted or ()]
    plain = [w for w in ruled.exclude if kind_of(w) in ("material", "colour", "brand")]
    carried = [w for w in (before.exclude if before else ()) if w not in lifted]
    brands = [w for w in (before.brand_exclude if before else ()) if w not in lifted]
    kinds = {name for product in category for name in concepts()[product].lineage}
    refused = [word for word in map(as_one, reading.exclude or ()) if word and word not in kinds]
    exclude = once((w for w in plain if w not in liked), refused, carried)
    country = (reading.destination or "").upper()
    fields = {
        "is_purchase": True,
        "is_read": True,
        "label": reading.label or ", ".join(products),
        "category": category,
        "must_mention": once(phrases[0].musts) if len(phrases) == 1 else [],
        "query": " or ".join(products)[:500],
        "names": list(dict.fromkeys([*products, *filter(str.strip, reading.names or ())]))[
            :MOST_NAMES
        ],
        "require": [word for word in ruled.require if word not in exclude],
        "exclude": [w for w in exclude if kind_of(w) != "ranking" and w not in ruled.brand_exclude],
        "own_words": (before.own_words if before else {}) | _own_words(reading),
        "brand_exclude": once(ruled.brand_exclude, brands),
        "prefer": [w for w in once(liked, *(p.likes for p in phrases[:1])) if w not in exclude],
        "min_rating": ruled.min_rating or reading.min_rating or (before and before.min_rating),
        "destination": country if is_country(country) else ruled.destination,
        "platforms": ruled.platforms or (before.platforms if before else []),
        "doubts": [],
        "ignored": [],
    }
    is_kept = before and "budget" not in lifted
    return ruled.model_copy(update=fields | _limits(ruled, reading, before if is_kept else None))


def _own_words(reading: Reading) -> dict[str, str]:
    """For what the glossary cannot put into the shopper's language."""
    words, said = [as_one(word) for word in reading.exclude or ()], reading.exclude_said or ()
    pairs = zip(words, said, strict=True) if len(words) == len(said) else ()
    return {word: own for word, own in pairs if own.strip() and word not in concepts()}


def _limits(ruled: Intent, reading: Reading, before: Intent | None) -> dict[str, object]:
    """Where rules see amounts in the message, the model may only say which is the budget."""
    seen, _ = budget_in(fold(ruled.request))
    most, least = (Decimal(f"{n:.2f}") if n else None for n in (reading.budget, reading.floor))
    currency = (reading.currency or ruled.currency).upper()
    doubts = [doubt for doubt in ruled.doubts if doubt[0] == "currency" and not reading.currency]
    given = {most, least} - {None}
    if seen.figures and not (given and given <= {*seen.figures}):
        most, least = ruled.budget, ruled.floor
        doubts += [doubt for doubt in ruled.doubts if doubt[0] == "bound"]
    if seen.currencies and currency not in seen.currencies:
        currency = ruled.currency
    if before and not (most or least):
        return {"budget": before.budget, "floor": before.floor, "currency": before.currency}
    if most and (reading.count or 1) > 1:
        most = max(CENT, (most / (reading.count or 1)).quantize(CENT, ROUND_DOWN))
    return {"budget": most, "floor": least, "currency": currency, "doubts": doubts}
