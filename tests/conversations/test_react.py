import json

import pytest

from deskhand.core.skills import Skill
from tests.support.lab import step
from tests.support.model import completion, plan
from tests.support.shop import states, statuses


def call(tool, **args):
    return {"tool": tool, "args": args}


def native(*calls):
    """As providers send them: with blank ids, and arguments as a string."""
    made = [
        {
            "id": "",
            "function": {
                "name": c["tool"],
                "arguments": json.dumps(c["args"]) if c["args"] else "",
            },
        }
        for c in calls
    ]
    return completion(None, "tool_calls", tool_calls=made)


def offered(request):
    if "tools" in request:
        return [tool["function"]["name"] for tool in request["tools"]]
    return [
        one["properties"]["tool"]["enum"][0]
        for one in request["response_format"]["json_schema"]["schema"]["anyOf"]
    ]


@pytest.mark.parametrize(("how", "wrap"), [("structured", lambda one: one), ("native", native)])
async def test_activating_a_skill_unlocks_its_tools_and_each_round_is_an_activity(
    open_shop, model, how, wrap
):
    shop = await open_shop(model=model, model_tool_calls=how)
    model.script(
        *map(
            wrap,
            [
                call("query_order", order_id="88235"),
                call("activate_skill", name="order-inquiry"),
                call("activate_skill", name="order-inquiry"),
                call("query_order", order_id="88235"),
                call("finish", answer="It was delivered yesterday."),
            ],
        )
    )
    view = await shop.ask("Any idea about 88235?", mode="react")
    assert offered(model.requests[0]) == [
        "search_knowledge",
        "get_current_time",
        "activate_skill",
        "finish",
    ]
    assert offered(model.requests[3]) == [
        "search_knowledge",
        "get_current_time",
        "query_order",
        "query_logistics",
        "activate_skill",
        "finish",
    ]
    assert "activate the skill that has it" in model.prompt(1)
    assert model.prompt(3).count("Look the order up") == 1
    assert (view.status, view.route.mode) == ("answered", "react")
    assert "is pending" in view.reply
    assert "yesterday" not in view.reply
    assert await shop.activities(view) == [
        "plan",
        *["reason"] * 4,
        "query_order",
        "reason",
        "summarize",
    ]


async def test_native_calls_with_blank_ids_run_side_by_side_and_plain_text_finishes(
    open_shop, model
):
    shop = await open_shop(model=model, model_tool_calls="native")
    lookups = [call("query_order", order_id=number) for number in ("88231", "88235", "50417")]
    model.script(
        native(call("activate_skill", name="order-inquiry"), *lookups, call("get_current_time")),
        "Keep the box.",
    )
    view = await shop.ask("88231 and 88235?", mode="react")
    assert [step.args.get("order_id") for step in view.steps if step.tool == "query_order"] == [
        "88231",
        "88235",
    ]
    assert "never gave the order_id '50417'" in model.prompt(1)
    assert "Keep the box." in view.reply


async def test_a_write_keeps_its_gates_and_ends_the_loop(open_shop, model):
    shop = await open_shop(model=model)
    model.script(
        call("activate_skill", name="process-refund"), call("apply_refund", order_id="88231")
    )
    view = await shop.ask("sort out 88231", mode="react", yes=True)
    assert (view.status, states(view), await shop.ledger()) == (
        "awaiting_approval",
        ["awaiting_approval"],
        [],
    )


async def test_a_model_that_repeats_a_fruitless_search_is_stopped(open_shop, model):
    shop = await open_shop(model=model)
    model.script(*[call("search_knowledge", query="blue kettle")] * 3)
    view = await shop.ask("blue kettle", mode="react")
    assert [step.tool for step in view.steps] == ["search_knowledge", "react"]
    assert (view.usage.model_calls, "could not find an answer" in view.reply) == (3, True)


@pytest.mark.parametrize(("limit", "calls"), [({"max_rounds": 2}, 2), ({"tool_call_budget": 3}, 3)])
async def test_the_model_is_not_called_again_once_a_limit_is_reached(
    open_shop, model, limit, calls
):
    shop = await open_shop(model=model, **limit)
    model.script(*(call("search_knowledge", query=f"kettle {n}") for n in range(calls)))
    assert (await shop.ask("kettles", mode="react")).status == "partial"


async def test_a_react_step_inside_a_plan_can_trigger_a_replan(open_shop, model, lab):
    shop = await open_shop(model=model, lab=lab)
    model.script(
        call("finish", answer="The disc is cracked too", next="replan"), plan(step("instead"))
    )
    view = await shop.ask(
        [
            step("a"),
            {"id": "look", "tool": "react", "args": {"goal": "$a.name"}},
            step("b", "$look.answer"),
        ]
    )
    assert statuses(view) == {"a": "done", "look": "failed", "b": "skipped", "instead": "done"}
    assert "The disc is cracked too" in model.prompt(1)
    assert view.status == "answered"


async def test_a_fault_beyond_the_guides_goes_to_react_or_with_no_model_to_the_documents(
    open_shop, shop, model
):
    message = "My earbuds won't charge"
    without = await shop.ask(message)
    assert without.steps[1].result["found"]
    assert "ask for a person" in without.reply
    model.script(call("finish", answer="Does the light on the case come on?", next="ask"))
    view = await (await open_shop(model=model)).ask(message)
    assert (view.status, view.reply.endswith("Does the light on the case come on?")) == (
        "needs_input",
        True,
    )
    assert "Skill diagnose-fault is active" in model.prompt(0)


async def test_a_skill_without_a_recipe_runs_as_react(open_shop, model):
    skill = Skill(
        name="gift",
        description="Gifts",
        pack="store",
        instructions="Wrap it.",
        tools=["check_stock"],
        recipe={"rules": "gift"},
    )
    shop = await open_shop(model=model, skills=[skill])
    model.script(call("check_stock", product="AirX"), call("finish"))
    view = await shop.ask("a gift")
    assert (view.route.mode, "in stock" in view.reply) == ("react", True)
