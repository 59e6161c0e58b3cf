import socket

import pytest

from deskhand.conversation import model_calls
from tests.support import eventually
from tests.support.history import activities_in
from tests.support.lab import step
from tests.support.model import HANG, call, check, completion, error, look, plan, skill, summary
from tests.support.shop import statuses

TWO_ORDERS = "Where is 88235? And is 88236 under warranty?"
GOOD = plan(skill("order-inquiry", order_id="88235"), skill("warranty-check", order_id="88236"))


def assert_answered_by_rules(view):
    assert (view.status, view.route.layer) == ("answered", "rule")
    assert "pending" in view.reply
    assert "out of warranty" in view.reply


@pytest.mark.parametrize(
    ("bad", "complaint"),
    [
        (plan({"tool": "query_ordr", "args": {}}), "did you mean 'query_order'"),
        (plan(skill("order-inquiry", order_id="50417")), "'50417' is nowhere in the case file"),
        (plan(skill("order-inquiry", order_id="8823")), "nowhere in the case file"),
        (
            plan({"tool": "query_order", "args": {"order_id": "88235", "customer_id": "c1002"}}),
            "no argument",
        ),
        ({"answer": "Soon."}, 'neither "steps" nor "then"'),
        (plan(withdraw=["abc"]), "only staff could withdraw it"),
        (plan(then="replan"), "must be one of"),
        ("I would look the order up.", "no JSON object"),
    ],
)
async def test_an_invalid_plan_gets_one_round_of_repair(open_shop, model, bad, complaint):
    model.script(bad, GOOD, summary())
    view = await (await open_shop(model=model)).ask(TWO_ORDERS)
    assert complaint in model.requests[1]["messages"][-1]["content"]
    assert (view.status, view.route.layer, view.usage.model_calls) == ("answered", "model", 3)


async def test_an_offer_from_another_conversation_is_marked_as_such(open_shop, model):
    refund = plan(call("apply_refund", order_id="88232"))
    model.script(refund, GOOD, summary())
    shop = await open_shop(model=model)
    await shop.ask("Refund 88232", conversation="a")
    assert "another conversation" not in str(model.requests)
    await shop.ask(TWO_ORDERS, conversation="b")
    assert all("(begun in another conversation)" in str(one) for one in model.requests[-2:])


async def test_rules_answer_when_the_repair_is_invalid_too(open_shop, model):
    model.script("rubbish", completion(None))
    assert_answered_by_rules(await (await open_shop(model=model)).ask(TWO_ORDERS))


@pytest.mark.parametrize("answers", [["rubbish", completion(None), error(401)], [error(401)]])
async def test_rules_search_the_help_pages_when_the_model_gives_no_plan(open_shop, model, answers):
    model.script(*answers)
    view = await (await open_shop(model=model)).ask("Whether offers stack")
    alone = await (await open_shop()).ask("Whether offers stack")
    assert view.reply == alone.reply
    assert [step.tool for step in view.steps] == ["search_knowledge"]


async def test_what_rules_found_is_a_hint_and_never_runs_unless_the_model_keeps_it(
    open_shop, model
):
    model.script(plan(call("query_order", order_id="88235"), skip=["warranty-check"]), summary())
    view = await (await open_shop(model=model)).ask(TWO_ORDERS)
    assert '"skill": "warranty-check"' in model.requests[0]["messages"][-1]["content"]
    assert [step.tool for step in view.steps] == ["query_order"]
    assert view.route.skills == ["order-inquiry"]


async def test_a_plan_that_forgets_a_part_of_the_message_is_not_used(open_shop, model):
    forgetful = plan(skill("order-inquiry", order_id="88235"))
    model.script(forgetful, forgetful)
    assert_answered_by_rules(await (await open_shop(model=model)).ask(TWO_ORDERS))
    assert "no step does the work of the skill 'warranty-check'" in model.prompt(1)


async def test_the_planner_sees_results_and_goes_on_and_a_dead_end_is_not_told(open_shop, model):
    shop = await open_shop(model=model)
    model.script(
        look(call("check_stock", product="Zephyr")),
        plan(call("check_stock", product="AirX")),
        summary(),
    )
    view = await shop.ask("those little buds I keep seeing, got any?")

    assert "check_stock{product: Zephyr} failed, not_found" in model.prompt(1)
    assert await shop.activities(view) == [
        "plan",
        "check_stock",
        "replan",
        "check_stock",
        "summarize",
    ]
    assert (view.status, view.route.skills) == ("answered", ["price-and-stock"])
    assert "Zephyr" not in view.reply


async def test_a_model_that_dies_between_rounds_leaves_what_was_found_and_says_so(open_shop, model):
    model.script(look(call("query_order", order_id="88235")), error(401))
    view = await (await open_shop(model=model)).ask(TWO_ORDERS)
    assert view.status == "partial"
    assert "pending" in view.reply
    assert "ask for the rest" in view.reply


async def test_blank_arguments_mean_none_and_twice_encoded_ones_are_decoded(open_shop, model):
    blank = {"tool": "get_current_time", "args": ""}
    model.script(plan(blank, {"tool": "query_order", "args": '{"order_id":"88235"}'}), summary())
    view = await (await open_shop(model=model)).ask("Where is 88235? What time is it?")
    assert [(step.args, step.status) for step in view.steps] == [
        ({}, "done"),
        ({"order_id": "88235"}, "done"),
    ]


@pytest.mark.parametrize(
    ("text", "finish"),
    [
        ('{"steps": [{"tool": "echo", "args": {"name": "a", "value": 3', "length"),
        ('{"steps": [{"tool": "echo", "args": {"name": "a", "value": 3}}]}', "length"),
        ('{"steps": [{"tool": "echo", "args": "{\\"name\\": \\"a\\", \\"value\\": 3"}]}', "stop"),
    ],
)
async def test_a_cut_off_or_broken_plan_never_runs(open_shop, model, lab, text, finish):
    model.script(completion(text, finish), completion(text, finish))
    view = await (await open_shop(model=model, lab=lab)).ask("do it")
    assert not lab.calls
    assert view.status == "needs_input"


@pytest.mark.parametrize("shared_id", ["", "call_0"])
async def test_steps_with_blank_or_repeated_ids_are_told_apart(open_shop, model, lab, shared_id):
    model.script(plan(step(shared_id, 1, name="a"), step(shared_id, 2, name="b")), summary())
    view = await (await open_shop(model=model, lab=lab)).ask("do both")
    assert [step.result["value"] for step in view.steps] == [1, 2]
    assert len(statuses(view)) == 2


@pytest.mark.parametrize(
    ("answers", "status", "words"),
    [
        (
            [plan(then="ask"), summary("Which room is it for?"), check()],
            "needs_input",
            "Which room",
        ),
        ([plan(then="ask"), "rubbish", "rubbish"], "needs_input", "a little more"),
        ([plan(), summary("I cannot book taxis."), check()], "answered", "cannot book"),
        ([plan(skill("order-inquiry"))], "needs_input", "Which order"),
        ([plan(skill("human-handoff"))], "handed_off", "member of staff"),
        ([plan(then="hand_over")], "handed_off", "member of staff"),
    ],
)
async def test_the_planner_can_ask_decline_or_hand_over(open_shop, model, answers, status, words):
    model.script(*answers)
    view = await (await open_shop(model=model)).ask("hmm, tricky")
    assert (view.status, view.steps) == (status, [])
    assert words in view.reply


async def test_a_hanging_model_costs_one_timeout_once_and_is_probed_back_into_use(open_shop, model):
    shop = await open_shop(model=model, model_timeout=0.5, model_cooldown=3)
    model.script(HANG)
    first = await shop.ask("Compare AirX and BandPro. Where is 88235?")
    later = await shop.ask(TWO_ORDERS)
    assert (first.status, first.usage.model_errors) == (
        "answered",
        ["scripted: no answer within 0.5 s"],
    )
    assert_answered_by_rules(later)
    assert later.usage.model_calls == 0
    model.script("{}", GOOD, summary())
    await eventually(lambda: len(model.requests) == 2)

    async def is_used_again():
        return (await shop.ask(TWO_ORDERS)).route.layer == "model"

    await eventually(is_used_again)


async def test_rules_answer_when_nothing_listens(open_shop):
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        shop = await open_shop(OPENAI_BASE_URL=f"http://127.0.0.1:{closed.getsockname()[1]}/v1")
        assert (await shop.ask(TWO_ORDERS)).usage.model_calls == 0  # no DESKHAND_MODEL, no call

        class Dead:
            url = shop.client.settings.model_base_url

        view = await (await open_shop(model=Dead)).ask(TWO_ORDERS)
    assert_answered_by_rules(view)
    assert view.usage.model_calls == 1


async def test_a_busy_model_is_retried_by_temporal_after_the_pause_it_asks_for(open_shop, model):
    shop = await open_shop(model=model)
    model.script(error(429, headers={"Retry-After": "0.8"}), GOOD, summary())
    view = await shop.ask(TWO_ORDERS)
    assert view.route.layer == "model"
    assert (await shop.log(view)).entries[1].event.pause == 0.8
    regular = (one for one in activities_in(await shop.history(view)) if not one.is_local)
    assert next(regular).attempts == 2


async def test_retries_are_bounded_and_then_the_breaker_opens(open_shop, model):
    shop = await open_shop(model=model)
    model.script(error(500), error(503), error(502))
    assert_answered_by_rules(await shop.ask(TWO_ORDERS))
    assert (await shop.ask(TWO_ORDERS)).usage.model_calls == 0


async def test_a_pause_longer_than_the_timeout_is_not_waited_for(open_shop, model):
    model.script(error(429, headers={"Retry-After": "3600"}))
    assert_answered_by_rules(await (await open_shop(model=model)).ask(TWO_ORDERS))


async def test_dashscope_rate_limits_are_retried_for_over_a_minute(open_shop, model, monkeypatch):
    pauses = model_calls.PAUSES["throttled"]
    assert sum(pauses) > 60
    monkeypatch.setitem(model_calls.PAUSES, "throttled", [pause / 100 for pause in pauses])
    model.script(*(error(429, "insufficient_quota") for _ in pauses), GOOD, summary())
    view = await (await open_shop(model=model, model_provider="dashscope")).ask(TWO_ORDERS)
    assert view.route.layer == "model"


async def test_the_fallback_answers_and_never_sees_the_first_key(open_shop, model, second_model):
    shop = await open_shop(
        model=model,
        OPENAI_API_KEY="first-key",
        fallback_model="spare",
        fallback_base_url=second_model.url,
    )
    model.script(error(401))
    second_model.script(GOOD, summary())
    view = await shop.ask(TWO_ORDERS)
    assert view.route.layer == "model"
    assert second_model.requests[0]["model"] == "spare"
    assert "first-key" in model.headers[0]["Authorization"]
    assert "first-key" not in second_model.headers[0]["Authorization"]
    assert "first-key" not in (await shop.history(view)).to_json()


async def test_text_that_moderation_refused_is_not_sent_again(open_shop, model):
    shop = await open_shop(model=model)
    model.script(error(400, "data_inspection_failed"), GOOD, summary())
    first = await shop.ask("Compare AirX and BandPro. Say something forbidden!", conversation="c")
    assert "¥399" in first.reply
    assert (await shop.ask(TWO_ORDERS, conversation="c")).route.layer == "model"
    assert "forbidden" not in model.prompt(1)


async def test_the_prompts_of_different_messages_share_their_prefix(open_shop, model):
    shop = await open_shop(model=model)
    model.script(GOOD, summary(), plan(), summary("It is."), check())
    await shop.ask(TWO_ORDERS)
    await shop.ask("nice weather, isn't it", customer="c1002")
    assert model.requests[0]["messages"][:-1] == model.requests[2]["messages"][:-1]
    assert model.requests[1]["messages"][:-1] == model.requests[3]["messages"][:-1]
    assert model.requests[0]["temperature"] == 0.1
    assert "JSON" in model.prompt(0)
    assert "JSON" in model.prompt(1)
