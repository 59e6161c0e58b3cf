"""The tool that recommends bundles, and their wording."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from decimal import Decimal
from typing import Literal, Self

from pydantic import BaseModel, Field, model_validator

from deskhand import Args, Claim, Context, Markdown, Money, Name, NotFound, Result, Voice, tool
from deskhand.packs.store.backends.glances import recent_orders
from deskhand.packs.store.bundles.assembly import (
    Draft,
    Promotion,
    Requirements,
    from_catalogue,
    from_promotions,
)
from deskhand.packs.store.lists import Words
from deskhand.packs.store.products.budgets import Budget, check_currency
from deskhand.packs.store.products.catalogue import (
    Offer,
    Product,
    candidates_for,
    category_named,
    products,
    the_one,
)
from deskhand.packs.store.products.lexicon import lexicon
from deskhand.packs.store.records.status import CALLED_OFF
from deskhand.sdk.money import exact

MOST_BUNDLES = 3

Ownership = Literal["stated", "ordered", "assumed"]

_MOST_ORDERS = 200


class BundleArgs(Args, frozen=True):
    base_product: Name | None = None
    devices: Words = Field(default_factory=list)  # the kinds of device wanted
    budget: Budget = None
    currency: Name | None = None
    preferences: Words = Field(default_factory=list)
    owned: Words = Field(default_factory=list)
    buy_base: bool = False  # the customer says that they do not have it

    @model_validator(mode="after")
    def _has_a_starting_point(self) -> Self:
        if not (self.base_product or self.devices):
            raise ValueError("give `base_product` or `devices`")
        return self


class Bundle(BaseModel):
    need: str | None
    serves_need: bool = True  # false with no need, or with items that are made for other uses
    items: list[Offer]
    list_price: Decimal
    bundle_price: Decimal
    saving: Decimal
    currency: str

    @classmethod
    def of(cls, draft: Draft) -> "Bundle":
        currency = draft.items[0].offer.currency
        return cls(
            need=draft.need,
            serves_need=draft.serves_need,
            items=[item.offer for item in draft.items],
            list_price=exact(draft.list_price, currency),
            bundle_price=exact(draft.price, currency),
            saving=exact(draft.list_price - draft.price, currency),
            currency=currency,
        )

    @property
    def prices(self) -> dict[str, Money]:
        names = ("list_price", "bundle_price", "saving")
        return {name: Money(getattr(self, name), self.currency) for name in names}

    def render(self, say: Voice, budget: Decimal | None) -> Markdown:
        need, price = self.need if self.serves_need else None, self.prices["bundle_price"]
        title = (
            say("bundle.title", kit=say.term("kit", need), price=price)
            if need
            else say("bundle.plain_title", price=price)
        )
        rows = [[item.name, item.cost] for item in self.items]
        return say.paragraphs(
            title,
            say.table([say("product.name"), say("spec.price")], rows),
            say.sentences(
                say("bundle.prices" if self.saving else "bundle.no_saving", **self.prices),
                say("bundle.fits", budget=Money(budget, self.currency)) if budget else None,
                say("bundle.good_for", use=say.term("good_for", need)) if need else None,
            ),
        )


class Bundles(Result):
    base_product: str | None
    devices: list[str]
    base_owned: Ownership | None
    budget: Decimal | None
    bundles: list[Bundle]
    cheapest: Bundle | None  # when none fits the budget
    ordered_before: list[str]

    def claims(self) -> Iterable[Claim]:
        for bundle in filter(None, [*self.bundles, self.cheapest]):
            skus = "+".join(item.sku for item in bundle.items)
            names = " + ".join(item.name for item in bundle.items)
            yield from Claim.all(f"bundle:{skus}", {"name": names, **bundle.prices})
            for item in bundle.items:
                yield from Claim.all(f"sku:{item.sku}", {"name": item.name, "price": item.cost})

    def render(self, say: Voice) -> str:
        base = say.series(
            say.term("category", name) for name in self.devices or [str(self.base_product)]
        )
        if self.cheapest and self.budget:
            budget, price = (
                Money(self.budget, self.cheapest.currency),
                self.cheapest.prices["bundle_price"],
            )
            names = [item.name for item in self.cheapest.items]
            return say("bundle.too_dear", base=base, budget=budget, items=names, price=price)
        if not self.bundles:
            return say("bundle.none", base=base)
        return say.paragraphs(
            *(bundle.render(say, self.budget) for bundle in self.bundles),
            say.sentences(
                self.base_owned
                and say(
                    f"bundle.base_{self.base_owned}", base=say.term("category", self.base_product)
                ),
                say("bundle.ordered_before", items=self.ordered_before)
                if self.ordered_before
                else None,
            ),
        )


@tool(backend="catalogue", public=True, local=True)
async def recommend_bundle(ctx: Context, args: BundleArgs) -> Bundles:
    """Put together devices that work with a product, or of the kinds listed, within a budget."""
    ordered = await _products_ordered(ctx)
    requirements, ownership = await _requirements(ctx, args, ordered)
    wishes = [one for one in lexicon().needs_of(args.preferences) if one not in requirements.needs]
    requirements = replace(requirements, promotions=await _promotions(ctx), wishes=wishes)
    drafts = await _drafts(ctx, requirements)
    check_currency("iot-bundle", args, [draft.items[0].offer.currency for draft in drafts])
    fitting = [Bundle.of(draft) for draft in drafts if requirements.affords(draft)][:MOST_BUNDLES]
    cheapest = min(drafts, key=lambda draft: draft.price, default=None)
    again = (item.name for bundle in fitting for item in bundle.items if item.product_id in ordered)
    return Bundles(
        base_product=requirements.base.offer.name
        if requirements.base
        else requirements.base_category,
        devices=requirements.devices,
        base_owned=ownership,
        budget=args.budget,
        bundles=fitting,
        cheapest=Bundle.of(cheapest) if cheapest and not fitting else None,
        ordered_before=list(dict.fromkeys(again)),
    )


async def _requirements(
    ctx: Context, args: BundleArgs, ordered: dict[str, str]
) -> tuple[Requirements, Ownership | None]:
    needs = [need for need in lexicon().needs_of(args.preferences) if lexicon().needs[need].kit]
    owned = {kind for name in args.owned if (kind := await _kind_of(ctx, name))}
    devices = list(dict.fromkeys([await _kind_of(ctx, name) or name for name in args.devices]))
    if args.base_product is None:
        return Requirements(None, None, False, owned, needs, args.budget, devices), None
    base, category = await _device(ctx, args.base_product)
    if category is None:
        raise NotFound("product.unknown", name=args.base_product)
    ownership: Ownership | None = None
    if base and args.buy_base and not base.offer.is_sold_out:
        ownership = None
    elif category in owned:
        ownership = "stated"
    elif base and ordered.get(base.offer.product_id) == "delivered":
        ownership = "ordered"
    elif base is None or (args.budget is not None and base.offer.price >= args.budget):
        ownership = "assumed"
    elif base.offer.is_sold_out:
        raise NotFound("stock.out", name=base.offer.name)
    requirements = Requirements(
        base, category, ownership is not None, owned, needs, args.budget, devices
    )
    return replace(requirements, devices=list(filter(requirements.lacks, devices))), ownership


async def _device(ctx: Context, name: str) -> tuple[Product | None, str | None]:
    """One of the store's products, or just a kind of device, as in "my phone"."""
    if candidates := await candidates_for(ctx, name):
        product = the_one(name, candidates, "base_product", ctx.say)
        return product, product.offer.category
    return None, await category_named(ctx, name)


async def _kind_of(ctx: Context, name: str) -> str | None:
    candidates = await candidates_for(ctx, name)
    return candidates[0].offer.category if candidates else await category_named(ctx, name)


async def _drafts(ctx: Context, requirements: Requirements) -> list[Draft]:
    drafts = list(from_promotions(requirements))
    promoted = [one for one in drafts if one.offer_price is not None and requirements.affords(one)]
    if promoted:
        return promoted
    if wanted := requirements.devices:
        fits = (name for name, need in lexicon().needs.items() if set(wanted) <= set(need.kit))
        need = next(iter(requirements.needs), None) or next(fits, None)
        return list(
            filter(
                None, [from_catalogue(requirements, need, await products(ctx, categories=wanted))]
            )
        )
    if any(map(requirements.affords, drafts)):
        return drafts
    needs = requirements.needs or _likely_needs(requirements)
    on_sale = await products(
        ctx, categories=[c for need in needs for c in lexicon().needs[need].kit]
    )
    return [
        *filter(None, (from_catalogue(requirements, need, on_sale) for need in needs)),
        *drafts,
    ]


def _likely_needs(requirements: Requirements) -> Sequence[str]:
    with_kits = [name for name, need in lexicon().needs.items() if need.kit]
    return (
        [need for need in requirements.base.uses if need in with_kits] if requirements.base else []
    ) or with_kits[:1]


async def _promotions(ctx: Context) -> list[Promotion]:
    rows = await ctx.db.fetch(
        "SELECT * FROM store.promotions WHERE ends_at IS NULL OR ends_at > $1 ORDER BY price DESC, id",
        ctx.now,
    )
    members = await products(ctx, ids=[member for row in rows for member in row["product_ids"]])
    by_id = {(member.offer.product_id, member.offer.currency): member for member in members}
    return [
        Promotion(row["need"], [by_id[key] for key in keys], row["price"])
        for row in rows
        if (keys := [(member, row["currency"]) for member in row["product_ids"]])
        and by_id.keys() >= set(keys)
    ]


async def _products_ordered(ctx: Context) -> dict[str, str]:
    """The id of each product that the customer has ordered, and that order's status."""
    orders = [one for one in await recent_orders(ctx, _MOST_ORDERS) if one.status not in CALLED_OFF]
    orders.reverse()
    orders.sort(key=lambda order: order.status == "delivered")  # the last wins
    return {line.product_id: o.status for o in orders for line in o.items if line.product_id}
