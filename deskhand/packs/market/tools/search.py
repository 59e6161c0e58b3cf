"""item_search: one platform's listings, by words and by meaning."""

from decimal import Decimal
from typing import Annotated

from pydantic import BeforeValidator, Field

from deskhand import Args, Context, Name, NotFound, Voice, tool
from deskhand.packs.market.glossary import concepts, fold
from deskhand.packs.market.listings.candidates import Stage, fitting
from deskhand.packs.market.listings.search import Hits, Search, among, by_words
from deskhand.packs.market.listings.storage import BY_MEANING, platform_name
from deskhand.packs.market.platforms import platforms_of
from deskhand.packs.market.reading.intent import MAX_WORDS, once
from deskhand.packs.market.reading.phrases import Phrase, as_one, phrase_in, pieces_in, words_in
from deskhand.packs.market.reading.preferences import preferences_of

_LEAST_CLOSENESS = 0.35

Words = Annotated[
    list[Name],
    Field(default_factory=list, max_length=50),
    BeforeValidator(lambda value: [value] if isinstance(value, str) else value or []),
]
Dollars = Annotated[Decimal, Field(ge=0, lt=10**12)] | None


class Query(Args, frozen=True):
    query: Annotated[str, Field(min_length=1, max_length=500, description="What to find")]
    platform: Name
    names: Words
    price_usd_max: Dollars = None
    price_usd_min: Dollars = None
    min_rating: Annotated[float, Field(ge=0, le=5)] | None = None
    brand_exclude: Words
    exclude: Words
    require: Words
    prefer: Words
    limit: int = Field(default=20, ge=1, le=50)


class Found(Stage):
    platform: str
    truncated: bool

    def render(self, say: Voice) -> str:
        phrase = "stage.found_more" if self.truncated else "stage.found"
        return self._listed(say, say(phrase, count=len(self.candidates), platform=self.platform))


@tool(backend="listings", public=True, interim=True, each="platform")
async def item_search(ctx: Context, args: Query) -> Found:
    """Search a platform's listings. Takes what to find and optional other names and filters, as
    shopping_planner gives them. Gives candidates, the best first."""
    platform, text = platform_name(args.platform), fold(args.query)
    if platform not in (known := await platforms_of(ctx.db)):
        raise NotFound("stage.no_platform", platform=args.platform, known=known or None)
    phrase = phrase_in(text, pieces_in(text)[:MAX_WORDS], is_query=True)
    likes = [word for stance, word in await preferences_of(ctx) if stance == "like"]
    search = Search(
        platform=platform,
        phrase=Phrase(phrase.products, phrase.musts, once(phrase.likes, _read(args.prefer))),
        names=[fold(name) for name in args.names],
        require=_read(args.require),
        exclude=[*map(as_one, args.exclude), *map(_brand, args.brand_exclude)],
        remembered=likes[:MAX_WORDS],
        price_usd_max=args.price_usd_max,
        price_usd_min=args.price_usd_min,
        min_rating=args.min_rating or None,
        limit=args.limit,
    )
    hits = await by_words(ctx.db, search)
    nearest = await BY_MEANING.nearest(ctx.db, ctx.settings, args.query)
    if close := {key: value for key, value in nearest.items() if value >= _LEAST_CLOSENESS}:
        hits = _blended(hits, await among(ctx.db, search, close), close, args.limit)
    kept = fitting(hits.candidates, ctx.settings.max_result_bytes)
    is_cut = hits.truncated or len(kept) < len(hits.candidates)
    return Found(platform=platform, candidates=kept, truncated=is_cut)


def _blended(words: Hits, meaning: Hits, closeness: dict[int, float], limit: int) -> Hits:
    """What both find rises. What only meaning finds comes after what has the words."""
    found = [
        one.filled(relevance=round(one.relevance + closeness.get(one.key, 0) / 5, 3))
        for one in words.candidates
    ]
    seen = {(one.platform, one.id) for one in found}
    found += [one for one in meaning.candidates if (one.platform, one.id) not in seen]
    found.sort(key=lambda one: (len(one.missing), -one.relevance))
    return Hits(found[:limit], words.truncated or meaning.truncated or len(found) > limit)


def _read(phrases: list[str]) -> list[str]:
    read = ([one] if one in concepts() else words_in(fold(one)) for one in phrases)
    return list(dict.fromkeys(word for words in read for word in words))


def _brand(name: str) -> str:
    """A brand stays one phrase: excluding "Red Stone" does not exclude all that is red."""
    known = _read([name])
    is_known = len(known) == 1 and known[0] in concepts() and concepts()[known[0]].kind == "brand"
    return known[0] if is_known else f"“{fold(name)}”"
