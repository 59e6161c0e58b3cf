"""What a visitor gets with no code."""

import asyncio

import pytest

from deskhand.packs.store.demo.orders import ADDRESS
from tests.support.visitors import EMAIL, Visitor

NO_ORDER = "I find no order with that number and email address."


def labels(view):
    return [choice.label for choice in view.choices]


async def test_products_and_policy_need_no_proof(visitor):
    assert "¥399" in (await visitor.say("How much is the AirX?")).reply
    assert (await visitor.say("What is your return policy?")).status == "answered"


async def test_the_number_and_the_address_give_status_and_tracking_and_no_more(visitor):
    asked = await visitor.say("Where is my order?")
    assert "the order's number, and the email address" in asked.reply
    assert labels(asked) == ["Email me a code", "Talk to a person"]
    assert labels(await visitor.say("dunno, i lost that")) == labels(asked)
    assert "Which email address" in (await visitor.say("88234")).reply
    view = await visitor.say("It's C1001@Example.com")

    assert view.status == "answered"
    assert "**88234** is shipped" in view.reply
    assert "SF8823400004 as awaiting pickup" in view.reply
    assert {f.field for f in view.facts} <= {
        "status",
        "tracking_no",
        "parcel_status",
        "expected_at",
    }
    logged = await visitor.events()
    for private in (ADDRESS, "AirX", "¥", "88231", "Demo Customer", '"c1001"', "location"):
        assert private not in logged
    assert await visitor.owner() == visitor.id


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (f"Where is order 88234? My email is {EMAIL}.", "**88234** is shipped"),
        (f"{EMAIL} #88235", "**88235** is pending"),
        (f"订单88234到哪了？我的邮箱是{EMAIL}", "**88234** 已发货"),
        (f"88234，{EMAIL}", "**88234** is shipped"),
    ],
)
async def test_both_can_be_given_at_once(visitor, text, words):
    assert words in (await visitor.say(text)).reply


async def test_an_address_does_not_change_the_language(visitor):
    await visitor.say("订单88234到哪了")
    assert "已发货" in (await visitor.say(EMAIL)).reply


async def test_a_wrong_pair_looks_exactly_like_no_order(shop):
    pairs = [("77001", EMAIL), ("70000", EMAIL), ("88234", "who@example.com")]
    pairs.append(("99999", "c1002@example.com"))  # one that is still syncing
    seen = set()
    for order, email in pairs:
        view = await Visitor(shop).say(f"{order} {email}")
        steps = [(step.tool, step.status, step.error, step.result) for step in view.steps]
        seen.add(repr((view.status, view.reply, view.facts, view.choices, steps)))
        assert view.reply.startswith(NO_ORDER)
    assert len(seen) == 1


async def test_either_half_of_a_wrong_pair_can_be_corrected(visitor):
    await visitor.say("88234 c1001@example.org")
    assert "is shipped" in (await visitor.say(f"sorry, {EMAIL}")).reply
    assert "**88235** is pending" in (await visitor.say("and 88235?")).reply
    assert (await visitor.say("77001")).reply.startswith(NO_ORDER)


@pytest.mark.parametrize("guess", ["7000{} " + EMAIL, "88234 guess{}@example.com"])
async def test_guesses_are_limited_across_sessions_even_when_made_at_once(open_shop, guess):
    shop = await open_shop(visitor_guesses_per_day=2)
    for _ in range(3):  # a right pair is no guess
        assert "is shipped" in (await Visitor(shop).say(f"88234 {EMAIL}")).reply
    views = await asyncio.gather(*(Visitor(shop).say(guess.format(n)) for n in range(4)))
    assert sum(view.reply.startswith(NO_ORDER) for view in views) == 2
    assert "too many tries" in (await Visitor(shop).say(f"88234 {EMAIL}")).reply
    assert "is delivered" in (await Visitor(shop).say("77001 c1002@example.com")).reply

    await shop.db.execute("UPDATE deskhand.allowances SET expires_at = now()")
    assert "is shipped" in (await Visitor(shop).say(f"88234 {EMAIL}")).reply


async def test_a_person_is_one_choice_away_and_an_ok_does_not_pick_it(visitor):
    await visitor.say("Where is order 88234?")
    assert (await visitor.say("ok")).status != "handed_off"
    asked = await visitor.say("Where is order 88234?")
    assert (await visitor.press(asked, "Talk to a person")).status == "handed_off"


async def test_a_written_plan_makes_no_write_for_a_visitor(visitor):
    step = {"id": "only", "tool": "change_default_address", "args": {"address": "1 Main St, Rome"}}
    view = await visitor.say([step], yes=True)
    assert (view.actions, view.steps[0].error) == ([], "refused: not signed in")


async def test_an_order_under_a_visitors_id_is_not_theirs(shop, visitor):
    await shop.db.execute(
        "INSERT INTO store.customers (customer_id, name) VALUES ($1, 'Planted')", visitor.id
    )
    view = await visitor.say([{"id": "only", "tool": "query_customer"}])
    assert "sign in" in view.reply


async def test_without_mail_a_visitor_is_told_to_sign_in(open_shop):
    visitor = Visitor(await open_shop())
    view = await visitor.say(f"Cancel order 88235. My email is {EMAIL}")
    assert "Please sign in on our site" in view.reply
    assert (labels(view), view.actions) == (["Talk to a person"], [])
    assert "**88235** is pending" in (await visitor.say(f"88235 {EMAIL}")).reply
