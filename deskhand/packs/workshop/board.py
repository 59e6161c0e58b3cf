"""The Workshop page's routes: the board, one order, a technician's own jobs, and handing a car over."""

from collections.abc import Sequence
from datetime import datetime

from pydantic import BaseModel, Field

from deskhand import Action, Args, Context, Name, NotFound
from deskhand.packs.workshop.cards import Card, card_of, card_of_a_quote
from deskhand.packs.workshop.operations import operations
from deskhand.packs.workshop.orders import Order, load_order, load_orders
from deskhand.packs.workshop.stages.base import STAGES, OrderArgs
from deskhand.packs.workshop.stages.inspection import has_worked_on, may_inspect
from deskhand.packs.workshop.stages.resumption import clear_inbox
from deskhand.packs.workshop.stages.work import is_theirs
from deskhand.packs.workshop.technicians import technicians, terms
from deskhand.packs.workshop.vehicles import Vehicle, bare
from deskhand.sdk.pages import Conflict, DeskPage, Member, StaffCall

_MOST_ENDED = 100


class Place(BaseModel):
    """A bay or a technician, and the order that has it."""

    name: str
    order_id: str | None
    is_away: bool = False


class Board(BaseModel):
    bays: list[Place]
    technicians: list[Place]
    cards: list[Card]
    more: int  # orders that a search would find


class Search(Args, frozen=True):
    about: str = Field("", max_length=200, description="Part of a plate or of an order's number")


class Which(Args, frozen=True):
    id: Name = Field(description="An order's number, or a quote's action")


class Sheet(BaseModel):
    card: Card
    distance_unit: str
    printed_at: datetime


class Jobs(BaseModel):
    is_on_file: bool  # whether the account is one of the workshop's technicians
    cards: list[Card]


class Offered(BaseModel):
    id: str
    name: str
    per_item: bool | None


class Catalogue(BaseModel):
    repairs: list[Offered]


async def board(ctx: Context, member: Member, args: Search) -> Board:
    """The bays, the technicians, and the quotes and orders whose cars have not been collected."""
    about, actions = bare(args.about), await ctx.actions.all_open()
    rows = await ctx.db.fetch(
        """
        SELECT order_id, status, opened_at FROM workshop.orders JOIN workshop.vehicles USING (plate)
        WHERE CASE WHEN $1 = '' THEN collected_at IS NULL
            ELSE strpos(bare_plate, $1) > 0 OR strpos(replace(order_id, '-', ''), $1) > 0 END
        ORDER BY status <> 'open', opened_at DESC
        """,
        about,
    )
    shown = rows[: _MOST_ENDED + sum(row["status"] == "open" for row in rows)]
    orders = await load_orders(ctx, [row["order_id"] for row in shown])
    cards = [*await _quotes(ctx, actions), *(card_of(ctx, order, actions) for order in orders)]
    bays = await ctx.db.fetch(
        "SELECT id AS name, order_id FROM workshop.bays "
        "WHERE NOT is_retired OR order_id IS NOT NULL ORDER BY length(id), id"
    )
    jobs = await ctx.db.fetch(
        "SELECT technician, order_id FROM workshop.jobs WHERE outcome IS NULL"
    )
    busy = {job["technician"]: job["order_id"] for job in jobs}
    return Board(
        bays=[Place(**bay) for bay in bays],
        technicians=[
            Place(name=ctx.say.pick(one.name), order_id=busy.get(one.id), is_away=one.is_away)
            for one in await technicians(ctx.db)
            if one.id in busy or not one.is_retired
        ],
        cards=sorted(
            (card for card in cards if card.order_id or about in bare(card.plate)),
            key=lambda card: card.opened_at,
        ),
        more=len(rows) - len(shown),
    )


async def _quotes(ctx: Context, actions: Sequence[Action]) -> list[Card]:
    offers = [one for one in actions if one.tool == STAGES[0] and one.state == "needs_confirmation"]
    rows = await ctx.db.fetch(
        "SELECT * FROM workshop.vehicles WHERE plate = ANY($1)",
        [one.verdict.name for one in offers],
    )
    cars = {row["plate"]: Vehicle(**row) for row in rows}
    return [card_of_a_quote(ctx, one, car) for one in offers if (car := cars.get(one.verdict.name))]


async def sheet(ctx: Context, member: Member, args: Which) -> Sheet:
    """One order or quote. A quote that has been confirmed gives its order."""
    actions = await ctx.actions.all_open()
    card = next((one for one in await _quotes(ctx, actions) if one.id == args.id), None)
    if card is None:
        order = await load_order(ctx, await _order_called(ctx, args.id))
        card = card_of(ctx, order, actions)
        is_own = has_worked_on(order, member.name, await technicians(ctx.db))
        for wait in card.waits:
            wait.may_report = not (wait.kind == "inspection" and is_own)
    return Sheet(card=card, distance_unit=(await terms(ctx.db)).distance_unit, printed_at=ctx.now)


async def _order_called(ctx: Context, name: str) -> str:
    if name.upper().startswith("WO-"):
        return name
    if order_id := await ctx.db.fetchval(
        "SELECT order_id FROM workshop.orders WHERE quote = $1", name
    ):
        return str(order_id)
    raise NotFound("quote.gone")


async def jobs(ctx: Context, member: Member, args: Args) -> Jobs:
    """The caller's own job, and the inspections of other technicians' work."""
    everyone, actions = await technicians(ctx.db), await ctx.actions.all_open()
    awaited = {one.id: one for one in actions if one.state == "awaiting_report"}

    def own_card(order: Order) -> Card:
        card = card_of(ctx, order, list(awaited.values()))
        card.waits = [
            wait
            for wait in card.waits
            if is_theirs(order, awaited[wait.action_id].verdict, member.name, everyone)
            or (wait.kind == "inspection" and may_inspect(order, member.name, everyone))
        ]
        return card

    orders = await load_orders(ctx, [*{one.verdict.name: 0 for one in awaited.values()}])
    cards = [card for card in map(own_card, orders) if card.waits]
    return Jobs(
        is_on_file=any(one.signs_in_as(member.name) for one in everyone),
        cards=sorted(cards, key=lambda card: card.waits[0].kind != "job"),
    )


async def repairs(ctx: Context, member: Member, args: Args) -> Catalogue:
    """The repairs that can be added to an order, the most often ordered first."""
    known = await operations(ctx.db)
    return Catalogue(
        repairs=[Offered(id=o.code, name=ctx.say.pick(o.name), per_item=o.per_item) for o in known]
    )


async def hand_over(ctx: Context, member: Member, args: OrderArgs) -> Card:
    """Record that the owner has collected the car of an order that is ready or has stopped."""
    await ctx.db.execute(
        """
        UPDATE workshop.orders SET collected_at = now(), handed_over_by = $2
        WHERE order_id = upper($1) AND status <> 'open' AND collected_at IS NULL
        """,
        *(args.order_id, member.name),
    )
    order = await load_order(ctx, args.order_id)
    if order.status == "open":
        raise Conflict(ctx.say("refusal.still_open"))
    if order.status == "stopped":
        await clear_inbox(ctx, order, member.name)
    return card_of(ctx, order, [])


async def _is_in_use(ctx: Context) -> bool:
    has_bays = await ctx.db.fetch("SELECT FROM workshop.bays LIMIT 1")
    return bool(has_bays) or ctx.settings.pack == ctx.pack


CALLS = [
    StaffCall(name="board", run=board),
    StaffCall(name="order", run=sheet),
    StaffCall(name="jobs", run=jobs, right="work"),
    StaffCall(name="repairs", run=repairs, right="work"),
    StaffCall(name="hand-over", run=hand_over, method="POST"),
]
PAGE = DeskPage(
    name="workshop", title={"en": "Workshop", "zh": "车间"}, right="work", is_in_use=_is_in_use
)
