"""shopping_summary: code writes the list, and a model may add which one it would choose."""

from collections.abc import Iterable, Iterator
from decimal import Decimal

from pydantic import BaseModel, Field

from deskhand import (
    Advice,
    Chained,
    Claim,
    Context,
    Markdown,
    Money,
    NotFound,
    Question,
    Stated,
    Voice,
    model_step,
    tool,
)
from deskhand.packs.market.glossary import concepts, fold, spelled
from deskhand.packs.market.links import address, link
from deskhand.packs.market.listings.candidates import Candidate, dollars
from deskhand.packs.market.listings.storage import platform_name
from deskhand.packs.market.platforms import currencies_of
from deskhand.packs.market.pricing.rates import USD, Rate, credit_for, current_rates, provenance
from deskhand.packs.market.reading.amounts import budget_in
from deskhand.packs.market.reading.intent import option, told
from deskhand.packs.market.reading.preferences import preference_changes
from deskhand.packs.market.tools.picker import Picked
from deskhand.packs.market.tools.search import Found, item_search
from deskhand.packs.market.tools.shipping import Landed
from deskhand.sdk.text import escape, headline

_PROMPT = """\
A shopper has been shown the numbered items below for their request. In `advice`, say in one or two \
sentences which you would choose for them and why, by its number. Use only what is written of the \
items. Where a variant is named, it is the one on sale."""


class Counsel(BaseModel):
    advice: Advice


class Summary(Picked):
    searched: list[str]
    failed: list[str]
    estimate: str
    learnt: Stated = Field(default_factory=Stated)
    advice: str = ""
    remarks: dict[str, dict[str, str]] = Field(default_factory=dict)  # as plain text, by key
    no_rate_for: list[str] = Field(default_factory=list)  # currencies of listings

    def preferences(self) -> Stated:
        return self.learnt

    def claims(self) -> Iterable[Claim]:
        for place, one in enumerate(self.candidates, 1):
            subject = f"{one.platform}:{one.id}"
            listed = {"title": one.title, "price": one.asking_price, "rating": one.rating}
            yield from Claim.all(subject, listed | {"url": address(one.url)}, one.as_of)
            estimated = {
                "shipping": one.shipping_usd,
                "duty": one.duty_usd,
                "landed": one.landed_usd,
            }
            for name, amount in estimated.items():
                if amount is not None:
                    yield Claim(subject, name, dollars(amount), basis="estimate")
            # What a page needs for the item's card.
            parts = {f"part_{name}": self._money(amount) for name, amount in one.parts.items()}
            rate = self._oldest_rate(one)
            card = {"place": place, "seller": one.platform, "rate_date": rate and rate.as_of}
            yield from Claim.all(subject, card | parts | self.remarks.get(str(one.key), {}))
            if one.total is not None:
                basis = "before_charges" if one.landed is None else "landed"
                yield Claim(subject, "total", self._money(one.total), basis=basis)
        for rate in self.rates:
            if credit := credit_for(rate.source):
                yield from Claim.all("rates", {"credit": credit[0], "url": credit[1]})

    def question(self, say: Voice) -> Question | None:
        if not self.near_misses:
            return None
        options = [option("drop", word, say) for word in self.lacked[:4]]
        if self.wish.category and self.wish.described[1:]:
            options.append(option("any", self.wish.category[0], say))
        return Question(text=say("summary.unsure"), options=[*options, option("closest", "", say)])

    def render(self, say: Voice) -> str:
        items = (self._item(n, one, say) for n, one in enumerate(self.candidates, 1))
        return say.paragraphs(
            self.wish.render(say) if self.wish.is_purchase else None,
            say("summary.closest") if self.candidates and self.wish.is_loose else None,
            "\n".join(items) or self._nothing(say),
            say("reply.advice", advice=Markdown(self.advice)) if self.advice else None,
            say.sentences(*self._notes(say)),
        )

    def _item(self, number: int, one: Candidate, say: Voice) -> str:
        lines = [self._price(one, say), *_remarks(one, say).values()]
        title = f"{number}. **{link(one.short_title, one.url)}** · {escape(one.platform)}"
        return "\n   - ".join([title, *filter(None, lines)])

    def _price(self, one: Candidate, say: Voice) -> str:
        if one.total is None:
            return say("summary.unpriced", price=one.asking_price) if one.asking_price else ""
        parts = {name: self._money(amount) for name, amount in one.parts.items()}
        is_converted = one.currency != self.wish.currency
        return say.sentences(
            say("summary.before", total=self._money(one.total))
            if one.landed is None
            else say("summary.landed", total=self._money(one.total), **parts),
            say("summary.listed", price=one.asking_price) if is_converted else None,
        )

    def _money(self, amount: Decimal) -> Money:
        return Money(amount, self.wish.currency)

    def _oldest_rate(self, one: Candidate) -> Rate | None:
        used = {one.currency, self.wish.currency} - {USD} if one.total else set()
        is_converted = one.currency != self.wish.currency or one.landed is not None
        rates = [rate for rate in self.rates if is_converted and rate.currency in used]
        return min(rates, key=lambda rate: rate.as_of, default=None)

    def _nothing(self, say: Voice) -> str:
        if not self.searched:
            return "" if self.wish.unsearched else say("summary.no_listings")
        if self.near_misses:
            return say("summary.unsure")
        platforms = say.series(self.searched, either=True)
        if not (self.wish.category or self.wish.is_read or self.rejected):
            return say("summary.name_it", platforms=platforms)
        # With no counts, since the search itself leaves most of these out.
        causes = [say(f"rejected.{cause}") for cause in self.rejected]
        return say.sentences(
            say("summary.nothing", platforms=platforms),
            say("summary.rejected", causes=causes) if causes else None,
            say("summary.try_again"),
        )

    def _notes(self, say: Voice) -> Iterator[str]:
        intent = self.wish
        if self.failed:
            yield say("summary.failed", platforms=self.failed)
        if intent.unsearched:
            yield say("summary.unsearched", platforms=intent.unsearched)
        if intent.remembered:
            tastes = [
                say(f"preference.{stance}", what=spelled(word, say.language))
                for stance, word in intent.remembered
            ]
            yield say("memory.used", what=tastes)
        if intent.ignored:
            yield say("summary.ignored", words=intent.ignored)
        if self.no_rate_for and (intent.budget or intent.floor):
            yield say("summary.no_rate", currencies=self.no_rate_for)
        if not self.candidates:
            return
        if by_letter := [
            word for word in intent.exclude if not (word in concepts() or intent.is_read)
        ]:
            yield say("summary.by_letter", words=by_letter)
        yield self.estimate
        yield provenance(self.rates, say)


def _remarks(one: Candidate, say: Voice) -> dict[str, str]:
    cautions = [say(f"flag.{flag}") for flag in one.flags]
    cautions += [say("flag.missing", words=told(one.missing, say))] if one.missing else []
    cautions += [say("flag.unverified", words=told(one.unverified, say))] * bool(one.unverified)
    why = {"why": say("summary.why", reasons=_joined(one.reasons, say))} if one.reasons else {}
    note = {"caution": say("summary.caution", cautions=_joined(cautions, say))} if cautions else {}
    variant = {"variant": say("summary.variant", variant=one.variant)} if one.variant else {}
    return {**variant, **why, **note}


def _joined(parts: list[str] | list[Markdown], say: Voice) -> Markdown:
    return Markdown(say("wish.joint").join(parts))


def _show(ctx: Context, draft: Summary) -> str | None:
    """No price is shown, so none can be misquoted."""
    if len(draft.candidates) < 2:
        return None
    details = ctx.memo["details"]
    items = [
        f"{number}. {one.title} | rating: {one.rating or 'none'} | {details.get(one.key) or ''}"
        for number, one in enumerate(draft.candidates, 1)
    ]
    _, request = budget_in(fold(draft.wish.request or draft.wish.query))
    return "\n".join([f"Request: {' '.join(request.split())}", *items])


async def _adopt(ctx: Context, draft: Summary, counsel: Counsel) -> Summary:
    return draft.model_copy(update={"advice": counsel.advice})


@model_step(prompt=_PROMPT, schema=Counsel, show=_show, adopt=_adopt)
@tool(backend="listings", terminal=True, allowed=lambda earlier: earlier.has(Picked))
async def shopping_summary(ctx: Context, args: Chained) -> Summary:
    """Answer the shopper with what item_picker chose, and remember any new preference. Takes no
    arguments. This ends the request."""
    picked, landed = ctx.earlier.last(Picked), ctx.earlier.last(Landed)
    if picked is None or landed is None:
        raise NotFound("stage.no_input")
    searched = list(dict.fromkeys(found.platform for found in ctx.earlier.all(Found)))
    tried = (args for name, args in ctx.earlier.failures if name == item_search.name)
    failed = dict.fromkeys(platform_name(str(one.get("platform"))) for one in tried)
    rates = await current_rates(ctx.db)
    query = "SELECT id, left(details, 500) AS details FROM market.listings WHERE id = ANY($1)"
    rows = await ctx.db.fetch(query, [one.key for one in picked.candidates])
    ctx.memo["details"] = {row["id"]: row["details"] for row in rows}
    return Summary(
        **dict(picked),
        searched=searched,
        failed=[name for name in failed if name not in searched],
        remarks={
            str(one.key): {name: headline(text) for name, text in _remarks(one, ctx.say).items()}
            for one in picked.candidates
        },
        no_rate_for=[c for c in await currencies_of(ctx.db) if c not in rates],
        estimate=landed.caveat(ctx.say),
        learnt=await preference_changes(ctx, picked.wish.tastes),
    )
