"""A file of cases: conversations, and what must be true after each turn."""

from pathlib import Path
from typing import Annotated, Any, Literal, Self

from pydantic import BeforeValidator, Field, model_validator

from deskhand.core.errors import InvalidInput, unknown
from deskhand.core.events import Status
from deskhand.core.messages import MAX_MESSAGE_CHARACTERS
from deskhand.core.model import Json, Written
from deskhand.core.tools import Name
from deskhand.importing.yaml_source import Source
from deskhand.packs.loading.files import text_of
from deskhand.packs.loading.registry import Registry

Policy = Literal["own", "default"]
Data = Literal["live", "demo"]
# One needs no brackets, and a figure no quotes: `says: 1999`.
Words = Annotated[list[str], BeforeValidator(lambda one: one if isinstance(one, list) else [one])]
Text = Annotated[str, Field(pattern=r"\S", max_length=MAX_MESSAGE_CHARACTERS)]


def _with_any_arguments(tools: Any) -> Any:
    names = [tools] if isinstance(tools, str) else tools
    return {str(name): {} for name in names} if isinstance(names, list) else tools


class Turn(Written, frozen=True):
    say: Text | None = None
    choice: Text | None = None  # one of the last reply's, by its id or by words of its label
    press: Literal["confirm", "decline"] | None = None
    offer: int | None = Field(default=None, ge=1)  # which to press, in the order first shown
    decide: Literal["approve", "reject"] | None = None
    at_once: bool = False  # as `approvals approve --at-once`
    report: Name | None = None  # the outcome of a return's goods, a task or other outside work
    items: Words = Field(default_factory=list)  # as `work report --item`
    about: Name | None = None  # the order that is decided or reported on, if several wait
    note: str | None = Field(default=None, max_length=2000)
    confirmed: bool = False  # as `--yes`
    context: dict[str, Name] = Field(default_factory=dict)

    skills: Words | None = None
    tools: Annotated[dict[str, Json], BeforeValidator(_with_any_arguments)] = Field(
        default_factory=dict
    )
    actions: list[Json] | None = None
    facts: Json = Field(default_factory=dict)
    status: Status | None = None
    says: Words = Field(default_factory=list)
    never_says: Words = Field(default_factory=list)

    @model_validator(mode="after")
    def _is_one_thing(self) -> Self:
        if (self.say, self.choice, self.press, self.decide, self.report).count(None) != 4:
            raise ValueError("give one of `say`, `choice`, `press`, `decide` and `report`")
        if self.offer and not self.press:
            raise ValueError("`offer` goes with `press`")
        if self.at_once and self.decide != "approve":
            raise ValueError("`at_once` goes with `decide: approve`")
        if self.items and not self.report:
            raise ValueError("`items` goes with `report`")
        if self.about and not (self.decide or self.report):
            raise ValueError("`about` goes with `decide` or `report`")
        return self

    @property
    def expects_something(self) -> bool:
        lists = (self.tools, self.facts, self.status, self.says, self.never_says)
        return self.skills is not None or self.actions is not None or any(lists)


class Case(Written, frozen=True):
    name: Name
    pack: str | None = None
    customer: Name | None = None
    turns: list[Turn] = Field(default_factory=list)
    goal: Text | None = None  # for a model to pursue as the customer, in place of `turns`
    persona: Text | None = None
    max_turns: int = Field(default=12, ge=1, le=100)

    # What must be true of the whole conversation, once it is over.
    actions: list[Json] | None = None
    handed_off: bool | None = None
    says: Words = Field(default_factory=list)
    never_says: Words = Field(default_factory=list)
    database: Json = Field(default_factory=dict)  # a query, and the value that it must give

    @model_validator(mode="after")
    def _is_played_one_way(self) -> Self:
        if bool(self.turns) == bool(self.goal):
            raise ValueError("give either `turns` or a `goal`")
        if self.turns and self.model_fields_set & {"persona", "max_turns"}:
            raise ValueError("`persona` and `max_turns` go with a `goal`, not with `turns`")
        return self

    @model_validator(mode="after")
    def _can_fail(self) -> Self:
        at_the_end = self.database or self.says or self.never_says
        if not (
            at_the_end
            or (self.actions, self.handed_off) != (None, None)
            or any(turn.expects_something for turn in self.turns)
        ):
            raise ValueError("it expects nothing, so it cannot fail; add `says` or another check")
        return self


class CaseFile(Written, frozen=True):
    data: Data = "live"
    policy: Policy = "own"
    pack: str | None = None
    cases: list[Case] = Field(default_factory=list)


def read_cases(path: Path, registry: Registry, usual_pack: str) -> CaseFile:
    """Every case comes back with its pack. Raises `InvalidInput`, naming each mistake's line."""
    source = Source(path)
    source.load(text_of(path))
    written = source.parse(CaseFile)
    cases = [
        case.model_copy(update={"pack": case.pack or written.pack or usual_pack})
        for case in written.cases
    ]
    for number, case in enumerate(cases):
        if any(case.name == earlier.name for earlier in cases[:number]):
            source.report(("cases", number), f"the name {case.name!r} is used twice")
        _check_names(source, number, case, registry)
    if not cases and not source.mistakes:
        source.report((), "it has no `cases`")
    if source.mistakes:
        raise InvalidInput("\n".join(map(str, source.mistakes)))
    return written.model_copy(update={"cases": cases})


def _check_names(source: Source, number: int, case: Case, registry: Registry) -> None:
    agent = registry.agents.get(case.pack or "")
    if agent is None:
        source.report(("cases", number), unknown("pack", case.pack or "", registry.agents))
        return
    for tool in (str(action["tool"]) for action in case.actions or () if "tool" in action):
        if tool not in agent.toolbox.tools:
            source.report(("cases", number), unknown("tool", tool, agent.toolbox.tools), tool)
    for index, turn in enumerate(case.turns):
        for what, names, known in (
            ("skill", turn.skills or (), agent.skills),
            ("tool", turn.tools, agent.toolbox.tools),
        ):
            for name in (name for name in names if name not in known):
                source.report(("cases", number, "turns", index), unknown(what, name, known), name)
