"""Which return a customer's words take back, or ask about."""

import pytest

from tests.packs.store.returns.test_returns import agreed
from tests.support.shop import refund, states


@pytest.mark.parametrize(
    ("conversation", "answer"),
    [("began", "cannot withdraw"), ("joined", "cannot withdraw"), ("new", "Which request")],
)
async def test_another_refund_is_not_withdrawn_in_place_of_one_that_is_on_its_way(
    with_policy, conversation, answer
):
    shop = await with_policy()
    await shop.ask([refund("88237")], conversation="began")
    await agreed(shop, refund("88237"), conversation="joined")
    await shop.call("add_return_tracking", tracking_no="SF1029384756")
    other = await agreed(shop, refund("88231"), conversation="other")

    kept = await shop.ask("withdraw my refund", conversation=conversation)

    assert answer in kept.reply
    assert states(await shop.client.view(other.request_id)) == ["awaiting_report"]


async def test_withdrawing_twice_reaches_another_refund_only_by_its_order(with_policy):
    shop = await with_policy()
    await agreed(shop, refund("88237"), conversation="c")
    other = await agreed(shop, refund("88231"), conversation="other")
    assert states(await shop.ask("withdraw my refund", conversation="c")) == ["withdrawn"]

    again = await shop.ask("withdraw my refund", conversation="c")

    assert "with its order number" in again.reply
    assert states(await shop.client.view(other.request_id)) == ["awaiting_report"]
    await shop.ask("withdraw my refund for 88231", conversation="c")
    await shop.until(other, "withdrawn")


@pytest.mark.parametrize("conversation", ["band", "watch", "new"])
@pytest.mark.parametrize(
    "message",
    [
        "withdraw my refund for 88237",
        "Withdraw my refund request for the watch in order 88237",
        "withdraw my refund for the wrist thingy",
    ],
)
async def test_of_two_returns_on_one_order_only_the_one_picked_is_withdrawn(
    with_policy, conversation, message
):
    shop = await with_policy()
    band = await agreed(shop, refund("88237", "BandPro"), conversation="band")
    watch = await agreed(shop, refund("88237", "WatchFit"), conversation="watch")

    asked = await shop.ask(message, conversation=conversation)
    if "Which request" not in asked.reply:
        label = next(one.label for one in asked.choices if "withdraw" in one.label.lower())
        asked = await shop.ask(label, conversation=conversation)
    assert "Which request should I withdraw?" in asked.reply
    await shop.ask("WatchFit", conversation=conversation)

    await shop.until(watch, "withdrawn")
    assert states(await shop.client.view(band.request_id)) == ["awaiting_report"]


async def test_a_return_that_was_sent_after_it_was_listed_is_not_withdrawn(with_policy):
    shop = await with_policy()
    await agreed(shop, refund("88237", "BandPro"), conversation="band")
    watch = await agreed(shop, refund("88237", "WatchFit"), conversation="watch")
    await shop.ask("withdraw my refund for 88237", conversation="new")
    number = watch.actions[0].return_number
    await shop.call("add_return_tracking", tracking_no="SF1029384756", return_no=number)

    assert "cannot withdraw" in (await shop.ask("WatchFit", conversation="new")).reply


@pytest.mark.parametrize("messages", [["Withdraw return {}"], ["Cancel {}"]])
async def test_a_return_number_names_one_return_of_an_order(with_policy, messages):
    shop = await with_policy()
    band = await agreed(shop, refund("88237", "BandPro"))
    watch = await agreed(shop, refund("88237", "WatchFit"))

    for message in messages:
        await shop.ask(message.format(watch.actions[0].return_number.lower()), conversation="c")

    await shop.until(watch, "withdrawn")
    assert states(await shop.client.view(band.request_id)) == ["awaiting_report"]


async def test_only_its_customer_can_ask_about_a_return_by_its_number(with_policy):
    shop = await with_policy()
    number = (await agreed(shop, refund("88232"))).actions[0].return_number
    questions = ["Where is my return {}?", "Has {} arrived?", "{}", "{} 到了吗", "any luck on {}?"]

    for question in questions:
        own = await shop.ask(question.format(number))
        assert f"**{number}**" in own.reply, question
    another = await shop.ask(f"Where is my return {number}?", customer="c1002")

    assert "cannot find return" in another.reply


async def test_a_return_tracked_in_another_conversation_is_still_open_there(with_policy):
    shop = await with_policy()
    await agreed(shop, refund("88232"))
    tracking = {"id": "t", "tool": "add_return_tracking", "args": {"tracking_no": "SF1029384756"}}

    noted = await shop.ask([tracking], conversation="later", takes_rating=True)
    kept = await shop.ask("Withdraw my refund request", conversation="later")

    assert "rate it" not in noted.reply
    assert "cannot withdraw" in kept.reply


@pytest.mark.parametrize(
    "messages",
    [
        ["never mind"],
        ["withdraw my refund for 88231"],
        ["cancel my return for the speaker", "Withdraw my request"],
        ["I'd like to keep the speaker after all", "Withdraw my request"],
    ],
)
async def test_a_return_from_another_conversation_is_listed(with_policy, messages):
    shop = await with_policy()
    view = await agreed(shop, refund("88232"))

    for conversation, pick, state in [("a", "2", "awaiting_report"), ("b", "1", "withdrawn")]:
        for message in messages:
            asked = await shop.ask(message, conversation=conversation)
        assert "Which request should I withdraw?" in asked.reply
        await shop.ask(pick, conversation=conversation)
        assert states(await shop.client.view(view.request_id)) == [state]


async def test_of_two_that_are_past_recall_this_conversations_is_meant(with_policy):
    shop = await with_policy(
        '[returns]\nrefund_when = "approved"\n[writes]\ncarried_out_by = "staff"'
    )
    for order in ("88231", "88232"):
        await agreed(shop, refund(order), conversation=order)
    assert "88231" in (await shop.ask("Withdraw my refund request", conversation="88231")).reply
