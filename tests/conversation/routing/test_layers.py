"""Which layer answers, and when neither does. The messages are model-written and model-labelled."""

import asyncio
import subprocess
import sys

import pytest

from deskhand.conversation.routing.reader import Reader
from deskhand.core.plans.skills import Recipe, Skill
from deskhand.packs.loading.registry import Registry
from deskhand.settings import Settings
from tests.support import ROOT

ONE_SKILL = {
    "refund that one": "process-refund",
    "cancel it": "cancel-order",
    "and the warranty?": "warranty-check",
    "Order 88236: how long is the warranty?": "warranty-check",
    "那物流呢": "order-inquiry",
    "那保修呢": "warranty-check",
    "can I return 88232?": "check-refund",
    "can I return this?": "check-refund",
    "这个能退吗": "check-refund",
    "how long does delivery take": "policy-answer",
    "for how many months does the warranty run": "policy-answer",
    "can coupons stack": "policy-answer",
    "If I return it, who pays the shipping?": "policy-answer",
    "退货运费谁出": "policy-answer",
    "手表连不上手机": "diagnose-fault",
    "Hi! Where is 88234? I need it for the weekend. This is ridiculous.": "order-inquiry",
    "你好，88234到哪了？急死我了，怎么回事啊": "order-inquiry",
}


@pytest.mark.parametrize("message", ONE_SKILL)
async def test_one_request_is_one_skill_whatever_surrounds_it(agent, message):
    reading = await Reader(agent).read(message)
    assert (reading.route.skills, reading.is_routine) == ([ONE_SKILL[message]], True)


@pytest.mark.parametrize(
    ("message", "left"),
    [
        ("Has 88231 arrived? Also book me a flight to Paris.", "book me a flight to Paris"),
        ("Has 88231 arrived? Gift-wrap 88235 for me.", "Gift-wrap 88235 for me"),
        ("Refund 88232 and order me a taxi", "order me a taxi"),
        ("Where is 88234? I need a hotel in Lyon.", "I need a hotel in Lyon"),
        ("88231到了吗？顺便帮我订个酒店", "帮我订个酒店"),
        ("88231到了吗？给我讲个故事", "给我讲个故事"),
        ("88231到了吗？订一张去北京的机票", "订一张去北京的机票"),
    ],
)
async def test_a_second_request_that_nothing_covers_is_reported(agent, message, left):
    reading = await Reader(agent).read(message)
    assert (len(reading.route.skills), reading.unhandled) == (1, [left])


@pytest.mark.parametrize("message", ["whats up with 88233", "how are things with 88235"])
async def test_a_message_that_names_an_order_is_not_taken_for_small_talk(agent, message):
    reading = await Reader(agent).read(message)
    assert "small-talk" not in [step.skill for step in reading.steps]


@pytest.mark.parametrize(
    "message",
    ["thanks bye", "bye thanks", "great thanks good night", "that's all bye", "好的辛苦了拜拜"],
)
async def test_courtesies_that_are_run_together_are_understood(agent, message):
    reading = await Reader(agent).read(message)
    assert [step.skill for step in reading.steps] in (["small-talk"], ["goodbye"])
    assert reading.is_routine


async def test_a_fault_beside_a_question_is_a_request_of_its_own(agent):
    reading = await Reader(agent).read("My watch won't pair. Where is 88235?")
    assert reading.route.skills == ["diagnose-fault", "order-inquiry"]


async def test_the_classifier_routes_what_no_rule_matches(agent):
    route = (await Reader(agent).read("let me tlak to a humna")).route
    assert (route.layer, route.skills) == ("classifier", ["human-handoff"])
    assert 0.6 <= route.confidence <= 1


@pytest.mark.parametrize(
    "message",
    [
        "how do bees make honey",
        "hi, who painted this",
        "qwzx vbnm",
        "推荐一家附近的饭馆",
        "恐龙为什么灭绝",
    ],
)
async def test_the_classifier_abstains_on_what_no_skill_is_for(agent, message):
    route = (await Reader(agent).read(message)).route
    assert (route.layer, route.skills) == ("none", [])


@pytest.mark.timeout(30)
async def test_a_very_long_clause_is_not_held_up_by_the_rules(agent):
    assert (await Reader(agent).read("when has it is my " * 440)).route.layer != "rule"


async def test_an_abstention_still_names_candidates(agent):
    route = (await Reader(agent).read("how do bees make honey")).route
    assert (route.skills, len(route.candidates)) == ([], 4)


async def test_a_users_skill_needs_only_examples_or_a_description():
    engraving = [
        "engrave my initials on it",
        "can you add an engraving",
        "在背面刻字",
        "我想刻个名字",
    ]
    skills = [
        Skill(name="engrave", description="-", pack="store", recipe=Recipe(examples=engraving)),
        Skill(name="recycle", description="Recycle used batteries or packaging.", pack="store"),
    ]
    agent = Registry(Settings(), skills=skills)["store"]
    messages = ["please engrave my initials", "背面能刻字吗", "how do I recycle batteries"]
    readings = await asyncio.gather(*map(Reader(agent).read, messages))
    assert [r.route.skills for r in readings] == [["engrave"], ["engrave"], ["recycle"]]


def test_a_message_that_rules_cover_does_not_load_the_classifier():
    script = (
        "import asyncio, sys; from deskhand.packs.loading.registry import Registry, Settings\n"
        "from deskhand.conversation.routing.reader import Reader\n"
        "for text in ('Where is 88234?', '88231', 'hello'):\n"
        "    asyncio.run(Reader(Registry(Settings())['store']).read(text))\n"
        "assert 'numpy' not in sys.modules"
    )
    subprocess.run([sys.executable, "-c", script], cwd=ROOT, check=True)
