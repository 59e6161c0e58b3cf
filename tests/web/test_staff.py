import asyncio
from decimal import Decimal

from deskhand.core.events import ModelCalled
from deskhand.desk.handovers import Handovers
from deskhand.settings import Settings
from deskhand.web import runs
from tests.support.model import plan, skill, summary
from tests.web.support import new_id


async def test_one_decision_stands_in_the_name_on_its_token(api, new_order):
    customer, conversation = api.customer("c1003"), new_id()
    [offer] = (await customer.say(conversation, f"Refund order {new_order}, I changed my mind"))[
        "actions"
    ]
    path = f"/api/approvals/{offer['id']}"
    assert (
        "needs the customer's confirmation"
        in (await api.staff().post(path, 409, approve=True))["error"]
    )
    await customer.say(conversation, confirm=offer["id"])
    [waiting] = [one for one in await api.staff().get("/api/approvals") if one["id"] == offer["id"]]
    assert (waiting["verdict"]["rule"], waiting["verdict"]["inputs"]["paid"]) == (
        "above_limit",
        "1399.00",
    )
    assert (
        "has changed" in (await api.staff().post(path, 409, approve=True, terms="0ddba11"))["error"]
    )
    await api.staff().post(path, 422, approve=True, by="somebody else")
    await api.staff().post(path, 422, approve="no")
    await api.staff().post("/api/approvals/nothing", 404, approve=True)

    answers = await asyncio.gather(
        *(api.staff(name).call("POST", path, {"approve": True, "note": "ok\0"}) for name in "AB")
    )
    assert sorted(answer.status_code for answer in answers) == [200, 409]
    name, first = next(
        (name, answer) for name, answer in zip("AB", answers, strict=True) if answer.is_success
    )
    assert {"by": name, "note": "ok", "verified": True}.items() <= first.json()["decision"].items()


async def test_confirm_during_a_hand_over_is_answered_and_works_after_it(api, new_order):
    customer, talk = api.customer("c1003"), new_id()
    [offer] = (await customer.say(talk, f"Refund order {new_order}, it is broken"))["actions"]
    path = f"/api/conversations/{talk}/messages"
    await customer.post(path, choice="person")
    assert "I have not acted on that" in (await customer.post(path, confirm=offer["id"]))["reply"]
    await api.staff().post(f"/api/handoffs/{talk}/give-back", 204)
    *_, taken_up = await customer.events_until(talk, "taken_up")
    *_, again = await customer.events_until(talk, "reply", request_id=taken_up["request_id"])
    assert again["offers"] == [{"action_id": offer["id"], "terms": offer["terms"]}]
    assert "supervisor" in (await customer.post(path, confirm=offer["id"]))["reply"]


async def test_staff_reply_to_a_conversation_and_give_it_back(api):
    customer, staff, conversation = api.customer(), api.staff("supervisor"), new_id()
    path = f"/api/handoffs/{conversation}"
    await customer.say(conversation, "I want to talk to a person")
    await staff.post(f"{path}/reply", 204, text="Hello, *how* can I help")
    [handoff] = [
        one for one in await staff.get("/api/handoffs") if one["conversation_id"] == conversation
    ]
    assert [line["speaker"] for line in handoff["transcript"]] == [
        "customer",
        "agent",
        "supervisor",
    ]
    await staff.post(f"{path}/give-back?seen={handoff['transcript'][-1]['seq']}", 204)
    *_, reply, last_word, _ = await customer.events_until(conversation, "given_back")
    assert (reply["by"], reply["html"]) == ("supervisor", "<p>Hello, *how* can I help</p>\n")
    assert last_word["choices"][-1] == {"id": "rating-5", "label": "Excellent"}
    await staff.post(f"{path}/reply", 409, text="Still there?")
    await staff.post("/api/handoffs/nothing/give-back", 404)


async def test_a_message_that_staff_have_not_seen_keeps_the_conversation_with_them(api, web_shop):
    customer, conversation = api.customer(), new_id()
    await customer.say(conversation, "I want to talk to a person")
    seen = (await Handovers(web_shop.client).get(conversation)).transcript[-1].seq
    await customer.say(conversation, "One more thing")
    await api.staff().post(f"/api/handoffs/{conversation}/give-back?seen={seen}", 409)
    assert (await Handovers(web_shop.client).get(conversation)).since


async def test_runs_are_listed_newest_first_a_page_at_a_time(api, monkeypatch):
    monkeypatch.setattr(runs, "PAGE_SIZE", 2)
    customer = api.customer("paged")
    ids = [(await customer.say(new_id(), "hello"))["request_id"] for _ in range(3)]
    pages = [
        await api.staff().get(f"/api/runs?about=paged&before={before}") for before in ("", ids[1])
    ]
    assert [[run["request_id"] for run in page] for page in pages] == [[ids[2], ids[1]], [ids[0]]]


async def test_a_run_tells_its_grounds_its_model_calls_and_their_cost(open_shop, serve, model):
    shop = await open_shop(model=model, price_input="2", price_output="8", price_currency="CNY")
    api = await serve(shop.client)
    model.script(plan(skill("order-inquiry", order_id="88231")), summary())
    view = await shop.ask("Where is 88231?", mode="plan")
    run = await api.staff().get(f"/api/runs/{view.request_id}")
    assert (run["grounds"], run["cost_currency"]) == ("model", "CNY")
    assert [one["kind"] for one in run["milestones"]] == ["planned", "replied"]
    spent = sum(
        2 * call["prompt_tokens"] + 8 * call["completion_tokens"] for call in run["model_calls"]
    )
    assert Decimal(run["cost"]) == Decimal(spent) / 1_000_000 > 0


def test_a_cost_is_unknown_rather_than_too_low_when_a_price_is_missing():
    call = ModelCalled(
        id="1", purpose="plan", model="m", seconds=1, prompt_tokens=1000, completion_tokens=100
    )
    fallback = call.model_copy(update={"is_fallback": True})
    prices = {"price_input": "0.40", "price_output": "1.60"}
    assert runs.cost_of([], Settings()) == 0
    assert runs.cost_of([call], Settings(**prices)) == Decimal("0.00056")
    assert runs.cost_of([call, fallback], Settings(**prices)) is None
    assert runs.cost_of(
        [call, fallback], Settings(**prices, price_fallback_input=1, price_fallback_output=0)
    ) == Decimal("0.00156")
