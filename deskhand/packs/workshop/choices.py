"""What the adviser is asked when there is no model: which vehicle, which repair, and how many."""

from collections.abc import Sequence

from deskhand import Context, Json, Option, Question
from deskhand.packs.workshop.mentions import recognise
from deskhand.packs.workshop.operations import Operation, closest, operations
from deskhand.packs.workshop.other_work import other_work
from deskhand.packs.workshop.repairs import as_text, label, read
from deskhand.packs.workshop.vehicles import vehicles_in
from deskhand.sdk.dialogue import MOST_OPTIONS, Skill, Utterance
from deskhand.sdk.plans import literal
from deskhand.sdk.text import headline

_USUAL_COUNTS = range(1, 7)  # so that each choice's number is its count


async def candidates(
    ctx: Context, utterance: Utterance, kinds: Sequence[str], skill: Skill
) -> list[Option]:
    """A vehicle that the message leaves open: those of the model named, or the last one talked of."""
    if "vehicle" not in kinds:
        return []
    names = (
        [utterance.text]
        if utterance.values("model")
        else utterance.recall.latest("vehicle")["vehicle"]
    )
    named = await vehicles_in(ctx.db, ", ".join(names))
    return [
        Option(label=headline(v.label(ctx.say)), value=v.plate)
        for some in named.values()
        for v in some
    ]


def likely(known: Sequence[Operation], words: str) -> list[Operation]:
    """Those that share its words, or else the most often ordered."""
    return list(closest(known, words) or known)[: MOST_OPTIONS - 1]


async def _with_other_work(ctx: Context, utterance: Utterance, skill: Skill) -> Json:
    """So that no quote is made without a job that the same message asks for."""
    args, text = utterance.args, utterance.text
    if not (args.get("repairs") and utterance.values("repair")):
        return args
    more = other_work(text, await recognise(text, ctx.db), skill, args["repairs"])
    return args | {"repairs": [*args["repairs"], *literal(more)]}


async def complete_args(ctx: Context, utterance: Utterance, skill: Skill) -> Json | Question:
    """Repairs that are in doubt are asked about one by one, and nothing is quoted until then."""
    args, say, slot = utterance.args, ctx.say, skill.recipe.slots.get("repairs")
    if slot is None:
        return args
    args = await _with_other_work(ctx, utterance, skill)
    if set(skill.missing(args)) - {"repairs"}:
        return args
    known = await operations(ctx.db)
    named = [one for entry in args.get("repairs", ()) for one in read(entry, known)]
    texts = [
        as_text(one.operation.code, one.quantity) if one.operation and one.quantity else one.words
        for one in named
    ]
    doubts = (at for at, one in enumerate(named) if not (one.operation and one.quantity))
    at = next(doubts, len(named))
    if at == len(named) and (named or not slot.ask):
        return args

    def option(text: str, *instead: str) -> Option:
        repairs = [*texts[:at], *instead, *texts[at + 1 :]]
        return Option(label=text, args={"repairs": literal(repairs)})

    def choice(one: Operation, quantity: int = 1) -> Option:
        return option(label(one.name, quantity, say), as_text(one.code, quantity))

    if not named:
        text, about = say.pick(slot.ask or {}), "repairs"
        options = [choice(one) for one in likely(known, utterance.text)]
    elif (operation := named[at].operation) and operation.per_item is False:
        text, about = say("repair.as_a_whole", name=named[at].words), None
        options = [choice(operation)]
    elif operation:
        text, about = say("repair.how_many", name=named[at].words), None
        options = [choice(operation, count) for count in _USUAL_COUNTS]
    else:
        text, about = say("repair.which", name=named[at].words), None
        options = [choice(one) for one in likely(known, named[at].words)]
        options += [option(say("repair.leave_out"))] if named[1:] else []
    return Question(text=text, skill=skill.name, args=args, about=about, options=options)
