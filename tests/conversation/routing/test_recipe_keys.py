"""`cues` and `includes` in a shop's own skills. The messages are model-written."""

import pytest

from deskhand.conversation.routing.reader import Reader
from deskhand.core.plans.skills import Recipe, Skill
from deskhand.packs.loading.registry import Registry
from deskhand.settings import Settings

ORDER = {"order_id": {"description": "-", "mentions": "order", "ask": "Which?"}}
FLAG = {"is_stamped": {"description": "-", "type": "flag", "cues": r"\bwith a stamp\b|盖章"}}


def skill(name, tool, **recipe):
    steps = [{"id": "only", "tool": tool, "args": {"order_id": "$slots.order_id"}}]
    recipe = Recipe(rules=rf"\b{name}\b", priority=99, slots=ORDER | FLAG, steps=steps, **recipe)
    return Skill(name=name, description="-", pack="store", recipe=recipe)


@pytest.fixture(scope="module")
def reader():
    skills = [
        skill("docket", "query_order", cautious=True),
        skill("annul", "cancel_order", includes=["docket", "rescind"]),
        skill("rescind", "cancel_order"),
    ]
    return Reader(Registry(Settings(), skills=skills)["store"])


@pytest.mark.parametrize("verb", ["docket", "annul"])
@pytest.mark.parametrize(
    "rest", [" with a stamp", ", with a stamp", ". With a stamp please.", "，盖章"]
)
async def test_a_cue_raises_its_flag_and_needs_no_question(reader, verb, rest):
    reading = await reader.read(f"{verb} 88235{rest}")
    assert [step.args for step in reading.steps] == [{"order_id": "88235", "is_stamped": True}]
    assert [*reading.unhandled, *reading.remarks, *reading.doubted] == []


@pytest.mark.parametrize("verb", ["docket", "annul"])
@pytest.mark.parametrize("rest", [" not with a stamp", ", but not with a stamp", "，不要盖章"])
async def test_a_cue_that_is_denied_raises_nothing(reader, verb, rest):
    reading = await reader.read(f"{verb} 88235{rest}")
    assert not any("is_stamped" in step.args for step in reading.steps)


@pytest.mark.parametrize("other", ["docket", "rescind"])
async def test_a_write_runs_alone_beside_what_it_includes(reader, other):
    reading = await reader.read(f"Annul 88235 and {other} 88235")
    assert ([step.skill for step in reading.steps], reading.doubted) == (["annul"], [])


@pytest.mark.parametrize("rest", ["don't rescind it", "maybe docket it beforehand", "no docket"])
async def test_an_included_request_with_unexplained_words_still_gets_a_question(reader, rest):
    reading = await reader.read(f"Annul 88235, {rest}")
    assert "annul" not in [step.skill for step in reading.steps]
