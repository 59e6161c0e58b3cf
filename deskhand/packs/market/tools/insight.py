"""category_insight: a knowledge card, which Postgres builds from the listings as they are now."""

from collections.abc import Iterable
from decimal import Decimal
from typing import Annotated

from pydantic import BaseModel, Field

from deskhand import Args, Claim, Context, NotFound, Result, Voice, tool
from deskhand.packs.market.glossary import PRODUCT, concepts, kind_of, spelled
from deskhand.packs.market.listings.candidates import dollars
from deskhand.packs.market.listings.search import subject_of
from deskhand.packs.market.pricing.rates import Rate, current_rates, provenance
from deskhand.packs.market.reading.intent import Intent, read_intent
from deskhand.sdk.text import cut_text, headline

FEW = 10  # listings, below which a card says that its sample is small

_CARD = """
WITH sample AS MATERIALIZED (
    SELECT DISTINCT ON (platform, family)
        id, platform, title, brand, rating, sold, traits, currency, round(price * usd, 2) AS usd
    FROM market.listings LEFT JOIN market.rates USING (currency)
    WHERE terms @@ $1::tsquery AND in_stock ORDER BY platform, family, id
)
SELECT count(*) AS sample_size, count(usd) AS priced, array_agg(DISTINCT currency) AS currencies,
    (percentile_cont(ARRAY[0, 0.25, 0.5, 0.75, 1]) WITHIN GROUP (ORDER BY usd))::numeric(20, 2)[]
        AS quartiles,
    (SELECT jsonb_agg(t) FROM (
        SELECT min(brand) AS name, count(*) AS listings FROM sample WHERE brand IS NOT NULL
        GROUP BY lower(brand) ORDER BY 2 DESC, 1 LIMIT 5
    ) t) AS brands,
    (SELECT jsonb_agg(t) FROM (
        SELECT title, platform, sold, round(rating::numeric, 2) AS rating, usd::text AS price_usd
        FROM sample WHERE sold > 0 OR rating > 0
        ORDER BY sold DESC NULLS LAST, rating DESC NULLS LAST, id LIMIT 3
    ) t) AS best_sellers,
    (SELECT jsonb_agg(t) FROM (
        SELECT name, count(*) AS listings,
            (percentile_cont(0.5) WITHIN GROUP (ORDER BY usd))::numeric(20, 2)::text AS median_usd
        FROM sample, unnest(traits) AS name WHERE name = ANY($2) AND usd IS NOT NULL
        GROUP BY name ORDER BY 2 DESC, 1 LIMIT 6
    ) t) AS look_for
FROM sample
"""


class Topic(Args, frozen=True):
    category: Annotated[str, Field(min_length=1, max_length=8000, description="Such as backpacks")]


class Share(BaseModel):
    name: str
    listings: int
    median_usd: Decimal | None = None


class Seller(BaseModel):
    title: str
    platform: str
    sold: int | None
    rating: float | None
    price_usd: Decimal | None


class Card(Result):
    category: str
    department: str | None
    sample_size: int
    quartiles: list[Decimal]  # in US dollars: the lowest, the three quartiles and the highest
    brands: list[Share]
    best_sellers: list[Seller]
    look_for: list[Share]
    rates: list[Rate]

    def claims(self) -> Iterable[Claim]:
        names = ("lowest", "lower_quartile", "median", "upper_quartile", "highest")
        prices = dict(zip(names, map(dollars, self.quartiles), strict=False))
        return Claim.all(self.category, {"sample_size": self.sample_size, **prices})

    def render(self, say: Voice) -> str:
        has_sales = any(seller.sold for seller in self.best_sellers)
        sellers = [
            say(
                "card.seller" if one.sold else "card.rated",
                title=cut_text(one.title, 100, "…"),
                platform=one.platform,
                price=dollars(one.price_usd),
                sold=f"{one.sold or 0:,}",
                rating=f"{one.rating or 0:g}",
            )
            for one in self.best_sellers
            if one.sold or not has_sales
        ]
        brands = [say("card.brand", name=one.name, count=one.listings) for one in self.brands]
        traits = [
            say(
                "card.trait",
                name=spelled(one.name, say.language),
                count=one.listings,
                median=dollars(one.median_usd),
            )
            for one in self.look_for
        ]
        bands = dict(zip("abcde", map(dollars, self.quartiles), strict=False))
        tip = f"tip.{self.department}"
        lines = [
            say("card.bands", **bands) if bands else None,
            say("card.brands", brands=brands) if brands else None,
            say("card.sellers" if has_sales else "card.no_sales", items=sellers)
            if sellers
            else None,
            say("card.traits", traits=traits) if traits else None,
            say("card.tip", tip=say(tip if tip in say.phrases else "tip.other")),
        ]
        opening = say.sentences(
            say("card.opening", category=self.category, count=self.sample_size),
            say("card.small") if self.sample_size < FEW else None,
        )
        return say.paragraphs(
            opening, say.bullets(filter(None, lines)), provenance(self.rates, say)
        )


@tool(backend="listings", public=True)
async def category_insight(ctx: Context, args: Topic) -> Card:
    """Describe a category of goods. Takes its name. Gives price bands, brands, best sellers, what to
    look for and the sample size."""
    intent = _asked_about(read_intent(args.category, ctx.language, "US", []))
    traits = [
        word for word in intent.prefer if kind_of(word) in ("material", "feature", "audience")
    ]
    known = [word for word in intent.must_mention if word in concepts()]
    # The narrowest reading that has any listings.
    readings = [
        [*intent.must_mention, *traits],
        intent.must_mention,
        *[known] * bool(intent.category),
    ]
    for musts in readings:
        if card := await _card(ctx, intent.model_copy(update={"must_mention": musts})):
            return card
    if not intent.is_purchase:
        raise NotFound("card.which")
    raise NotFound("card.none", category=intent.subject(ctx.say))


def _asked_about(intent: Intent) -> Intent:
    """To a shopper, "for tents" says what a purchase is for. In "the price for tents" it is the topic."""
    products = [word for word in intent.must_mention if kind_of(word) == PRODUCT]
    if intent.category or not products:
        return intent
    rest = [word for word in intent.must_mention if word != products[0]]
    return intent.model_copy(update={"category": products[:1], "must_mention": rest, "label": ""})


async def _card(ctx: Context, intent: Intent) -> Card | None:
    query = " & ".join(need.tsquery for need in subject_of(intent.phrase))
    telling = [name for name in concepts() if kind_of(name) in ("material", "feature")]
    row = await ctx.db.fetchrow(_CARD, query, [*{*telling} - {"set"}]) if query else None
    if not row or not row["sample_size"]:
        return None
    rates = await current_rates(ctx.db)
    return Card(
        category=headline(ctx.say.spell(intent.subject(ctx.say))),
        department=next((concepts()[name].department for name in intent.category), None),
        sample_size=row["sample_size"],
        quartiles=row["quartiles"] if row["priced"] else [],
        rates=[rate for code, rate in rates.items() if code in row["currencies"]],
        **{name: row[name] or [] for name in ("brands", "best_sellers", "look_for")},
    )
