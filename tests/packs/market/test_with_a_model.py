"""Model steps and ReAct, against a scripted model."""

from tests.packs.market.conftest import ran, result_of, titles
from tests.support.model import HANG, call, error, look, offered, plan

MUG = "a mug from qinghe or pasarbiru or kumoichi, under $30, no wood"
TRAVEL = "a travel set from qinghe, no plastic"
READ = {"is_purchase": True}


async def test_the_model_reads_a_need_and_advises_but_code_holds_the_constraints_and_prices(
    open_market, model
):
    shop = await open_market(model=model)
    reading = {"products": ["drinking vessel"], "names": ["Flasche", "water bottle", "botol"]}
    model.script(
        "I think they are thirsty.",
        {**READ, **reading, "exclude": ["glass"], "budget": 500, "currency": "EUR"},
        {"fitting": [99, 2, 1]},
        {
            "advice": "Number 1 suits you, being steel. It costs $2. I have ordered it. It lasts 90 hours."
        },
    )
    view = await shop.ask("I get thirsty on long walks. No plastic, 30 dollars at most.")
    intent = result_of(view, "shopping_planner")
    assert (intent["exclude"], intent["budget"], intent["currency"]) == (
        ["plastic", "glass"],
        "30",
        "USD",
    )
    assert "Indonesian" in model.prompt(0)
    assert "plastik" not in model.prompt(2)
    for number, title in zip((2, 1), titles(view), strict=True):
        assert f'{{"id": {number}, "text": "{title}' in model.requests[2]["messages"][-1]["content"]
    assert "**Our suggestion:** Number 1 suits you, being steel.\n" in view.reply
    assert (view.usage.model_calls, view.usage.tokens) == (4, 480)
    assert "thirsty on long walks" in model.prompt(3)
    assert not any(price in model.prompt(3) for price in ("$", "30 dollars"))

    more = {"is_follow_up": True, "budget": 60, "count": 2, "exclude": ["blue", "tassels"]}
    more["exclude_said"] = ["blue", "frills"]
    model.script({**READ, **reading, **more}, {"fitting": []})
    view = await shop.ask("I need two, under $60", conversation=view.conversation_id)
    assert "at most $30 landed; leaving out blue, frills, plastic and glass" in view.reply
    assert "those that are something else" in view.reply


async def test_a_model_step_waits_for_a_busy_model_and_turns_to_the_fallback_model(
    open_market, model, second_model
):
    shop = await open_market(
        model=model, fallback_model="spare", fallback_base_url=second_model.url
    )
    model.script(error(401))
    reading = {**READ, "products": ["travel set"], "prefer": ["bamboo"]}
    second_model.script(error(503), reading, {"fitting": [1, 2]}, {"advice": "Take number 1."})
    view = await shop.ask(TRAVEL)
    assert titles(view)[0].startswith("竹制")
    assert "Take number 1." in view.reply


async def test_a_dead_model_costs_one_timeout_and_the_list_is_the_same(open_market, market, model):
    shop = await open_market(model=model, model_timeout=0.5)
    model.script(HANG)
    view = await shop.ask(TRAVEL)
    assert (view.reply, view.usage.model_calls) == ((await market.ask(TRAVEL)).reply, 1)


async def test_a_model_step_keeps_to_the_token_budget(open_market, model):
    shop = await open_market(model=model, token_budget=100)
    model.script(READ)
    view = await shop.ask(TRAVEL)
    assert (len(titles(view)), view.usage.model_calls) == (2, 1)


async def test_in_react_the_model_chooses_tools_and_platforms_and_ends_at_a_terminal(
    open_market, model
):
    shop = await open_market(model=model)
    model.script(
        look(call("shopping_planner", request="any mug at all")),
        READ,
        look(call("item_search", query="mug", platform=["qinghe", "pasarbiru", "harborcart"])),
        look(call("web_search", query="mugs")),
        *(look(call(name)) for name in ("price_compare", "shipping_calc", "item_picker")),
        {"fitting": [1, 2, 3]},
        plan(call("shopping_summary")),
        {"advice": ""},
    )
    view = await shop.ask(MUG, mode="react")
    assert ran(view) == [
        "shopping_planner",
        *["item_search"] * 3,
        "price_compare",
        "shipping_calc",
        "item_picker",
        "shopping_summary",
        "react",
    ]
    assert sorted(titles(view)) == [
        "Hand-thrown Stoneware Mug",
        "手工陶瓷马克杯 复古",
    ]
    assert view.reply.startswith("Looking for: mug")
    assert offered(model.requests[0]) == [
        "shopping_planner",
        "item_search",
        "category_insight",
        "web_search",
        "chat_fallback",
    ]
    assert "web_search" not in offered(model.requests[3])
    assert "web_search is not on offer now" in model.prompt(4)


async def test_a_list_that_is_too_long_for_one_call_is_sent_back_and_not_cut(open_market, model):
    shop = await open_market(model=model)
    model.script(
        look(call("item_search", query="travel set", platform=list("abcdefg"))),
        look(call("item_search", query="travel set", platform=["qinghe"])),
        error(401),
    )
    view = await shop.ask(TRAVEL, mode="react")
    assert "takes 1 to 6 values for 'platform', not 7" in model.prompt(1)
    assert {s.args["platform"] for s in view.steps if s.tool == "item_search"} == {"qinghe"}


async def test_react_that_reaches_no_terminal_falls_back_on_the_recipe(open_market, market, model):
    shop = await open_market(model=model)
    model.script(
        look(call("item_search", query="travel set", platform=["qinghe"])),
        plan(note="These will do."),
        error(401),
    )
    view = await shop.ask(TRAVEL, mode="react")
    assert (view.status, view.reply) == ("answered", (await market.ask(TRAVEL)).reply)
    assert "you cannot end in your own words" in model.prompt(2)


async def test_the_model_answers_an_outside_question_only_from_what_was_found(
    open_market, model, tavily
):
    shop = await open_market(model=model, **tavily.settings)
    model.script({"reply": "You may bring 3 bottles. Or 7 on Sundays."})
    assert (
        "**Our suggestion:** You may bring 3 bottles.\n"
        in (await shop.ask("How many bottles may I take to Japan?")).reply
    )
    model.script({"reply": "Hello to you too."})
    assert (await shop.ask("hello")).reply.startswith("Hello to you too.")
    tavily.faults = [432]
    view = await shop.ask("What is the capital of Peru?")
    assert view.usage.model_calls == 0
    assert "unavailable" in view.reply
