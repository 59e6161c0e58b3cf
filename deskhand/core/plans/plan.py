"""A plan as it is written: by a person, by the planner or in a skill's recipe."""

from collections.abc import Iterator, Sequence
from typing import Annotated, Any, Literal, Self

from pydantic import Field, StringConstraints, ValidationError, model_validator

from deskhand.core.errors import InvalidPlan, explain
from deskhand.core.model import Json, Written
from deskhand.core.plans.conditions import Condition
from deskhand.core.plans.references import Reference, references_in
from deskhand.core.text import clean_json, size_of

MAX_PLAN_BYTES = 64_000

OnFailure = Literal["skip", "stop", "replan"]
StepId = Annotated[str, StringConstraints(pattern=r"^[A-Za-z_][A-Za-z0-9_-]*$", max_length=100)]


class Step(Written, frozen=True):
    id: StepId
    tool: str | None = None
    skill: str | None = None
    args: Json = Field(default_factory=dict)
    when: Condition | None = None
    for_each: str | list[Any] | None = None
    depends_on: list[str] = Field(default_factory=list)
    on_failure: OnFailure = "skip"

    @model_validator(mode="after")
    def _is_one_thing(self) -> Self:
        if (self.tool is None) == (self.skill is None):
            raise ValueError("give either `tool` or `skill`")
        if isinstance(self.for_each, str) and not Reference.parse(self.for_each):
            raise ValueError("`for_each` must be a list, or a reference such as $order.items")
        return self

    def references(self) -> Iterator[Reference]:
        yield from references_in([self.args, self.for_each])
        if self.when:
            yield from self.when.references()


class Plan(Written, frozen=True):
    steps: list[Step] = Field(min_length=1)

    @classmethod
    def parse(cls, data: Any) -> "Plan":
        if not isinstance(data, dict):
            raise InvalidPlan(['a plan is an object: {"steps": [...]}'])
        try:
            data = clean_json(data)
            if size_of(data) > MAX_PLAN_BYTES:
                raise InvalidPlan([f"it is larger than {MAX_PLAN_BYTES:,} bytes"])
            plan = cls.model_validate(data)
            plan.model_dump_json()  # nesting that parses may still be too deep to store
        except ValidationError as error:
            raise InvalidPlan(explain(error, cls)) from None
        except (RecursionError, ValueError):
            raise InvalidPlan(["it is nested too deeply"]) from None
        return plan


def fresh_id(wish: str, taken: Sequence[str]) -> str:
    base = wish.replace("-", "_")
    names = (base if number == 1 else f"{base}{number}" for number in range(1, len(taken) + 2))
    return next(name for name in names if name not in taken)
