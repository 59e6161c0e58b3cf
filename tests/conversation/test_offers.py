"""Offers in a conversation with a model: consent, corrections, and messages that come together."""

import asyncio

import pytest

from deskhand.core.events import ButtonPress
from deskhand.desk.handovers import Handovers
from tests.support.model import call, check, consent, error, look, plan, summary
from tests.support.shop import refund, states

SPEAKER = plan(call("apply_refund", order_id="88232"))
BOTH = plan(call("apply_refund", order_id="88237"))
WATCH = plan(call("apply_refund", order_id="88237", skus=["WatchFit"]))


@pytest.fixture
async def shop(open_shop, model):
    return await open_shop(model=model)


async def offer(shop, model, proposal=SPEAKER, **options):
    model.script(proposal)
    view = await shop.ask("I'd rather not keep that, on reflection", conversation="c", **options)
    assert view.status == "needs_confirmation" or options
    return view


async def test_an_offer_that_is_the_whole_answer_needs_no_prose_and_hides_its_groundwork(
    shop, model
):
    model.script(look(call("search_products", query="SoundBox Mini")))
    view = await offer(shop, model)
    assert (view.reply.startswith("**Please confirm**"), view.usage.model_calls) == (True, 2)


async def test_the_answer_to_the_models_question_goes_to_it_with_what_it_had_found(shop, model):
    model.script(
        plan(call("search_products", query="AirX"), then="ask"), summary("Which order?"), check()
    )
    await shop.ask("I fancy those buds in another shade", conversation="c")
    model.script(plan(), summary("Thanks."), check())
    await shop.ask("88234", conversation="c")
    assert "search_products{query: AirX} gave" in model.prompt(3)


async def test_a_plain_yes_needs_no_model(shop, model):
    await offer(shop, model)
    done = await shop.ask("yes please", conversation="c")
    assert (states(done), done.usage.model_calls) == (["done"], 0)


async def test_a_yes_with_more_words_is_read_by_a_call_that_sees_only_the_offer(shop, model):
    await offer(shop, model)
    model.script(consent("yes", words="Yes, go ahead"))
    done = await shop.ask("Okay, so that is ¥299 back. Yes, go ahead.", conversation="c")

    assert (states(done), await shop.ledger()) == (["done"], [("88232", "299.00")])
    assert "SoundBox Mini" in model.prompt(1)
    assert not any(other in model.prompt(1) for other in ("88231", "on reflection"))


async def test_the_rest_of_the_message_is_handled_after_the_yes(shop, model):
    await offer(shop, model)
    model.script(
        consent("yes", words="yes", more=True),
        plan(note="Say it."),
        summary("It is {<pending>}."),
        check(),
    )
    view = await shop.ask("yes, and how are the headphones doing?", conversation="c")

    assert "is now done" in model.prompt(2)
    assert view.reply.startswith("**Done:**")
    assert view.reply.endswith("It is pending.")


async def test_what_was_kept_for_later_is_taken_up_after_a_plain_yes(shop, model):
    model.script(
        SPEAKER | {"later": "Ask for the new address."}, summary("The address is next."), check()
    )
    await shop.ask("speaker back, and I have moved", conversation="c")
    model.script(plan(then="ask"), summary("What is the new address?"), check())
    view = await shop.ask("yes", conversation="c")
    assert "Ask for the new address." in model.prompt(3)
    assert (states(view), view.status) == (["done"], "needs_input")


@pytest.mark.parametrize(
    ("answers", "state"),
    [
        ([consent("no")], "declined"),
        ([*[consent("yes", words="go ahead")] * 2, error(401)], "needs_confirmation"),
        ([*[consent("yes", "yes", words="ok")] * 2, error(401)], "needs_confirmation"),
        ([error(401)], "needs_confirmation"),
    ],
    ids=["read rightly", "a yes in words never said", "a verdict too many", "no model"],
)
async def test_a_retraction_is_never_a_yes(shop, model, answers, state):
    first = await offer(shop, model)
    model.script(*answers)
    await shop.ask("Actually it's ok now, thanks", conversation="c")
    assert (states(await shop.client.view(first.request_id)), await shop.ledger()) == ([state], [])


@pytest.mark.parametrize("says", ["change", "other"])
async def test_a_correction_replaces_its_offer_and_the_old_button_dies(shop, model, says):
    old = await offer(shop, model, BOTH)
    model.script(consent(says), WATCH)
    new = await shop.ask("just the watch", conversation="c")

    assert new.reply.startswith("This replaces my earlier offer.")
    assert "**Please confirm** a refund of **¥599**" in new.reply
    button = ButtonPress(action_id=old.actions[0].id, confirms=True)
    assert states(await shop.ask("Confirm", conversation="c", answer=button)) == ["withdrawn"]
    [agreed] = (await shop.ask("yes", conversation="c")).actions
    assert (agreed.state, agreed.to_customer) == ("awaiting_approval", 599)


async def test_an_agreed_refund_is_withdrawn_only_when_its_replacement_is_accepted(shop, model):
    waiting = await offer(shop, model, BOTH, yes=True)
    model.script(WATCH, WATCH)
    assert (
        "earlier request"
        in (await shop.ask("on second thought only the watch", conversation="c")).reply
    )
    await shop.ask("no", conversation="c")
    assert states(await shop.client.view(waiting.request_id)) == ["awaiting_approval"]

    await shop.ask("no, really, only the watch after all", conversation="c")
    accepted = await shop.ask("yes", conversation="c")
    assert accepted.reply.startswith("I have dropped an earlier offer: a refund of **¥1298**")
    assert states(await shop.until(waiting, "withdrawn")) == ["withdrawn"]


async def test_a_question_in_between_shows_the_offer_again_where_a_mere_ok_is_no_yes(shop, model):
    await offer(shop, model)
    model.script(consent("other"), plan(), summary("It is {<pending>}."), check())
    between = await shop.ask("hang on, how are the headphones doing?", conversation="c")
    assert between.reply.startswith("It is pending.\n\n**Please confirm**")

    model.script(consent("other"), plan(), summary("Good."), check())
    await shop.ask("ok", conversation="c")
    assert await shop.ledger() == []
    assert states(await shop.ask("yes", conversation="c")) == ["done"]


async def test_a_yes_to_a_question_does_not_confirm_an_earlier_offer(shop, model):
    await offer(shop, model)
    model.script(consent("other"), plan(then="ask"), summary("Do you mean the watch?"), check())
    assert (
        await shop.ask("is that other one covered?", conversation="c")
    ).reply == "Do you mean the watch?"
    model.script(plan(), summary("I see."), check())
    await shop.ask("yes", conversation="c")
    assert await shop.ledger() == []


async def test_each_of_several_offers_gets_its_own_verdict(shop, model):
    await shop.ask([refund("88232", id="a"), refund("88231", id="b")], conversation="c")
    model.script(consent("yes", "no", words="The speaker yes"))
    view = await shop.ask("The speaker yes, but I'll keep the vacuum", conversation="c")
    assert (sorted(states(view)), await shop.ledger()) == (
        ["declined", "done"],
        [("88232", "299.00")],
    )


async def test_the_model_can_withdraw_what_awaits_approval(shop, model):
    waiting = await offer(shop, model, BOTH, yes=True)
    model.script(plan(withdraw=[waiting.actions[0].id]))
    assert states(await shop.ask("you know what, I'll hang on to them", conversation="c")) == [
        "withdrawn"
    ]


async def test_messages_that_arrive_while_the_model_thinks_get_one_reply(shop, model):
    thinking, all_sent = asyncio.Event(), asyncio.Event()

    async def slowly(prompt):
        thinking.set()
        await all_sent.wait()
        return plan(then="ask")

    model.script(slowly, BOTH)
    requests = [await shop.send("so, um, i want to return", conversation="c")]
    await thinking.wait()
    requests += [await shop.send(text, conversation="c") for text in ("88237", "thx")]
    all_sent.set()
    views = [await shop.client.reply_to(request) for request in requests]

    assert "so, um, i want to return\\n88237\\nthx" in model.prompt(1)
    assert {(view.status, view.reply) for view in views} == {("needs_confirmation", views[0].reply)}
    transcript = (await Handovers(shop.client).get("c")).transcript
    assert [line.speaker for line in transcript] == [*["customer"] * 3, "agent"]
    assert states(await shop.ask("yes", conversation="c")) == ["awaiting_approval"]
