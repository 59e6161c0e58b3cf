"""A diagnosis: the model's, or else the known fault that fits, or else the records and a choice."""

from collections.abc import Sequence
from typing import Literal

from pydantic import Field
from pydantic.json_schema import SkipJsonSchema

from deskhand import (
    Context,
    Json,
    Markdown,
    Money,
    Name,
    NotFound,
    Option,
    Question,
    Voice,
    Worded,
    tool,
)
from deskhand.packs.workshop.choices import likely
from deskhand.packs.workshop.lookups import (
    AboutVehicle,
    FaultCodes,
    History,
    VehicleArgs,
    fault_codes_of,
    history_of,
)
from deskhand.packs.workshop.manuals import heading_of, quoted
from deskhand.packs.workshop.operations import operations
from deskhand.packs.workshop.orders import cost_of
from deskhand.packs.workshop.repairs import Repairs, as_text, find_repairs, label
from deskhand.packs.workshop.stages.quote import Diagnosis, costed
from deskhand.packs.workshop.technicians import terms
from deskhand.packs.workshop.vehicles import Vehicle, find_vehicle
from deskhand.sdk.knowledge import Passage, search
from deskhand.sdk.plans import literal
from deskhand.sdk.text import headline, is_supported, matches, normalise

_VISITS_SHOWN = 3
_BULLETINS_READ = 3
_YES = (
    r"^\W*(?:(?:y(?:es|ep|eah)?|sure|ok(?:ay)?|please|thanks|go ahead|do it"
    r"|(?:quote|price|cost|book|fix)(?: (?:it|that))?(?: up| in)?|how much(?: is (?:it|that))?"
    r"|(?:prepare|make|give me) (?:an?|the) (?:quote|estimate)"
    r"|[好是对行要]的?|可以|确认|请?(?:[出做给]个?)?报个?价|多少钱|开个?单|修|吧)\W*)+$"
)


class Diagnosed(AboutVehicle):
    cause: str
    repairs: list[str]
    source: Literal["model", "model_repairs", "known_faults", "records"]
    evidence: list[str] = Field(default_factory=list)
    names: list[Worded] = Field(default_factory=list, exclude=True)
    car: Worded | None = Field(default=None, exclude=True)  # in full, if a model picked it
    estimate: Worded | None = Field(default=None, exclude=True)
    choices: dict[str, Worded] = Field(default_factory=dict, exclude=True)  # if it has no repairs

    def question(self, say: Voice) -> Question | None:
        def quoting(label: str, repairs: Sequence[str], cues: Sequence[str] = ()) -> Option:
            args = {"vehicle": self.vehicle, "diagnosis": self.cause, "repairs": repairs}
            return Option(label=label, cues=cues, skill="repair-vehicle", args=literal(args))

        if self.repairs:
            quote = quoting(say("diagnosis.quote"), self.repairs, [_YES])
            return Question(options=[quote], offer=say("diagnosis.ask"))
        options = [quoting(name, [code]) for code, name in self.choices.items()]
        return Question(options=options, offer=say("diagnosis.which"))

    def render(self, say: Voice) -> str:
        car = self.car or self.vehicle
        return say.paragraphs(
            say(f"diagnosis.{self.source}", plate=car, cause=self.cause.rstrip(".。")),
            say.bullets(self.evidence),
            say.sentences(
                say("diagnosis.repairs", repairs=self.names) if self.names else None, self.estimate
            ),
        )


class Examined(Diagnosed):
    """With all that was read, for a model to go on from."""

    make_and_model: str
    history: History
    codes: FaultCodes | None
    passages: list[Passage]


class DiagnoseArgs(VehicleArgs, frozen=True):
    symptom: Diagnosis
    besides: list[Name] = Field(default_factory=list)  # repairs that are under way already
    # What a skill's own `react` step got from propose_repairs, if it has one.
    proposal: SkipJsonSchema[Json | None] = None


class Proposal(VehicleArgs, frozen=True):
    symptom: Diagnosis = Field(description="In the adviser's words")
    cause: str = Field(min_length=1, max_length=500, description="With any check to make first")
    repairs: Repairs


async def _records(
    ctx: Context, vehicle: Vehicle, symptom: str
) -> tuple[History, FaultCodes | None, list[Passage]]:
    codes = None if vehicle.fault_codes is None else await fault_codes_of(ctx, vehicle)
    return await history_of(ctx, vehicle), codes, await search(ctx, symptom, limit=2)


async def _with_bulletins(ctx: Context, vehicle: Vehicle, found: list[Passage]) -> list[Passage]:
    """What the manuals say of this model too, since they seldom use the adviser's words."""
    own = await search(ctx, f"{vehicle.make} {vehicle.model}", limit=_BULLETINS_READ)
    return [*found, *(one for one in own if all(one.text != other.text for other in found))]


async def _as_proposed(ctx: Context, args: DiagnoseArgs) -> Json | None:
    """It is checked again, since a plan could pass any words."""
    if not (args.proposal and args.proposal.get("repairs")):
        return None
    given = {name: args.proposal.get(name) for name in ("cause", "repairs")}
    proposal = Proposal.model_validate({"vehicle": args.vehicle, "symptom": args.symptom, **given})
    checked = await propose_repairs.run(ctx, proposal)
    return {name: value for name, value in checked if name != "vehicle"}


@tool(backend="workshop", public=True, interim=True)
async def diagnose_vehicle(ctx: Context, args: DiagnoseArgs) -> Examined:
    """Read a vehicle's history, fault codes, manuals and known faults for a symptom. Look at the
    result, then call propose_repairs."""
    say, symptom = ctx.say, normalise(args.symptom)
    vehicle = await find_vehicle(ctx, args.vehicle)
    history, codes, passages = await _records(ctx, vehicle, symptom)
    found = await _as_proposed(ctx, args) or await _known_fault(
        ctx, vehicle, history, symptom, args.besides
    )
    if found is None and args.besides:  # a work order is waiting, and cannot ask
        raise NotFound("diagnosis.nothing", plate=vehicle.plate)
    if found is None:
        meanings = [meaning for meaning in (codes.codes.values() if codes else ()) if meaning]
        words = " ".join([symptom, *meanings, *(one.text for one in passages[:1])])
        visits = history.visits[:_VISITS_SHOWN]
        evidence = [
            *([codes.render(say)] if codes else []),
            *(say("diagnosis.visit", day=say.day(v.at), work=v.work) for v in visits),
            *(quoted(one, say) for one in passages[:1]),
        ]
        found = {
            "source": "records",
            "cause": args.symptom,
            "repairs": [],
            "evidence": list(map(headline, evidence)),
            "choices": {
                one.code: label(one.name, 1, say) for one in likely(await operations(ctx.db), words)
            },
        }
    if codes is None:
        found["evidence"].append(say("vehicle.unread", plate=vehicle.plate))
    return Examined(
        **found,
        vehicle=vehicle.plate,
        make_and_model=vehicle.name,
        history=history,
        codes=codes,
        passages=await _with_bulletins(ctx, vehicle, passages),
    )


@tool(backend="workshop", public=True, terminal=True)
async def propose_repairs(ctx: Context, args: Proposal) -> Diagnosed:
    """Give your diagnosis: the cause, and the repairs that it needs. The adviser is told their price,
    and asked whether to quote them. Nothing is ordered."""
    vehicle = await find_vehicle(ctx, args.vehicle)
    history, codes, passages = await _records(ctx, vehicle, args.symptom)
    passages = await _with_bulletins(ctx, vehicle, passages)
    records = [vehicle, history, *filter(None, [codes]), *passages]
    support = "\n".join([args.symptom, *(record.model_dump_json() for record in records)])
    # A cause is shown only if it claims no action, and no figure or price that the records lack.
    is_shown = is_supported(args.cause, support)
    return Diagnosed(
        estimate=await _estimate(ctx, vehicle, args.repairs),
        vehicle=vehicle.plate,
        car=vehicle.label(ctx.say),
        source="model" if is_shown else "model_repairs",
        cause=args.cause if is_shown else args.symptom,
        **await _proposing(ctx, args.repairs),
    )


async def _estimate(ctx: Context, vehicle: Vehicle, given: Repairs) -> Markdown | None:
    repairs = await find_repairs(ctx, given)
    try:
        total = cost_of(*await costed(ctx, vehicle, repairs))
    except NotFound:  # no parts are listed for this car, as its quote will say
        return None
    return ctx.say("diagnosis.estimate", total=Money(total, (await terms(ctx.db)).currency))


async def _proposing(ctx: Context, given: Repairs) -> Json:
    repairs = await find_repairs(ctx, given)
    return {
        "repairs": [as_text(one.code, count) for one, count in repairs],
        "names": [label(one.name, count, ctx.say) for one, count in repairs],
    }


async def _known_fault(
    ctx: Context, vehicle: Vehicle, history: History, symptom: str, besides: Sequence[str]
) -> Json | None:
    """Of the faults with this symptom, the one with most signs in the vehicle's records."""
    say = ctx.say
    records = {code: say("diagnosis.code", code=code) for code in vehicle.fault_codes or ()}
    records |= {
        v.work: say("diagnosis.visit", day=say.day(v.at), work=v.work)
        for v in reversed(history.visits)
    }
    offered = {one.code for one in await operations(ctx.db)}
    fitting = [
        fault
        for fault in await ctx.db.fetch("SELECT * FROM workshop.known_faults ORDER BY rank")
        if matches([fault["cues"]], symptom) and not set(fault["repairs"]) <= set(besides)
        if set(fault["repairs"]) <= offered
    ]

    def signs(pattern: str) -> list[str]:
        return [text for text in (symptom, *records) if matches([pattern], text)]

    if not fitting:
        return None
    fault = max(fitting, key=lambda fault: len(signs(fault["signs"])))
    cause = ctx.say.pick(fault["cause"])
    passages = await search(ctx, cause, limit=1)
    evidence = [
        *(headline(records[sign]) for sign in signs(fault["signs"]) if sign in records),
        *(headline(say("diagnosis.manual", heading=heading_of(one, say))) for one in passages),
    ]
    repairs = await _proposing(ctx, [code for code in fault["repairs"] if code not in besides])
    return {"source": "known_faults", "cause": cause, "evidence": evidence, **repairs}
