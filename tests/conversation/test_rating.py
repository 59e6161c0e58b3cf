"""When a rating is asked for, and what answers it."""

import uuid
from datetime import timedelta
from functools import partial

import pytest

from deskhand.core.actions import Report
from deskhand.db import conversations, projections
from deskhand.desk.handovers import Handovers
from deskhand.desk.work import report_work
from deskhand.evaluation.traffic import measure_traffic
from tests.support import eventually

LOOK_UP = "Compare AirX and BandPro"


@pytest.fixture
def chat(talk):
    return partial(talk, takes_rating=True)


def asks(view):
    return [choice.id for choice in view.choices] == [f"rating-{n}" for n in range(1, 6)]


async def press(shop, view, choice):
    message = shop.message("…", takes_rating=True)
    message = await shop.client.with_choice(message, view.conversation_id, choice)
    return await shop.client.reply_to(await shop.client.submit(message, view.conversation_id))


async def test_a_rating_is_asked_for_and_kept_once_and_the_shop_hears_of_it(
    open_shop, receiver, chat
):
    shop = await open_shop(**receiver.settings)
    assert not asks(await chat(shop, LOOK_UP))
    asked = await chat(shop, "thanks")
    assert (asks(asked), asked.status) == (True, "answered")
    assert asked.reply.endswith("4. Good\n5. Excellent")

    rated = await chat(shop, "4")
    assert (rated.rating, rated.reply) == (4, "Thank you for your rating.")
    assert (await press(shop, asked, "rating-1")).rating is None
    assert not asks(await chat(shop, LOOK_UP, "thanks"))

    await projections.rebuild(shop.db)
    stats = (await measure_traffic(shop.client, timedelta(days=1), None)).ratings
    assert (stats.count, stats.mean, stats.scores[4]) == (1, 4, 1)
    await eventually(lambda: "conversation.rated" in receiver.types)
    [data] = [p.json["data"] for p in receiver.posts if p.json["type"] == "conversation.rated"]
    assert (data["rating"], data["customer_id"]) == (4, "c1001")


@pytest.mark.parametrize("closing", ["that's all, thanks", "ok bye", "好的，谢谢"])
async def test_a_goodbye_is_asked(shop, chat, closing):
    assert asks(await chat(shop, LOOK_UP, closing))


@pytest.mark.parametrize(
    "messages",
    [
        ["hello", "thanks"],
        [LOOK_UP, "hello"],
        [LOOK_UP, "I want to cancel my order", "thanks"],
        [LOOK_UP, "I want to talk to a person", "thanks"],
    ],
)
async def test_what_is_not_resolved_is_not_asked(shop, chat, messages):
    assert not asks(await chat(shop, *messages))


async def test_neither_one_shot_commands_nor_a_shop_without_ratings_ask(shop, open_shop, talk):
    assert not asks(await talk(shop, LOOK_UP, "thanks"))
    assert not asks(await talk(await open_shop(ratings=False), LOOK_UP, "bye", takes_rating=True))


async def test_an_ignored_rating_takes_no_later_number_but_its_button_lasts(shop, chat):
    asked = await chat(shop, LOOK_UP, "thanks")
    question = await chat(shop, "I want to return something")
    for message in (LOOK_UP, "thanks", "I want to return something"):
        never_asked = await shop.ask(message, conversation="never-asked")
    assert question.reply == never_asked.reply

    rated = await press(shop, asked, "rating-5")
    assert (rated.rating, rated.choices) == (5, question.choices)
    answer = await chat(shop, "1")
    assert (answer.rating, answer.route.skills) == (None, question.route.skills)


async def test_a_number_after_another_reply_is_no_rating(shop, chat):
    assert (await chat(shop, LOOK_UP, "thanks", LOOK_UP, "5")).rating is None


async def test_an_outcome_asks_unless_something_else_is_open(open_shop, chat):
    shop = await open_shop()
    waiting = await chat(shop, "Refund order 88231", "yes")
    assert not asks(await chat(shop, "thanks"))
    assert not asks(await shop.until(await chat(shop, "Refund order 88232", "yes"), "done"))

    await shop.decide(waiting, approve=False)
    assert asks(await shop.until(waiting, "rejected"))
    assert (await chat(shop, "Poor")).rating == 2


async def test_a_write_that_another_has_waited_for_does_not_ask(open_shop, chat):
    shop, args = await open_shop(), {"address": "12 North Main Street, Springfield"}
    first = {"id": "invoice", "tool": "request_invoice", "args": {"order_id": "88232"}}
    then = {"id": "move", "tool": "change_default_address", "args": args, "depends_on": ["invoice"]}
    agreed = await chat(shop, [first, then], "yes")
    assert not asks(await shop.until(agreed, "done"))


async def test_late_news_does_not_get_in_the_way_of_a_question(open_shop, chat):
    shop = await open_shop()
    claim = {"order_id": "88232", "kind": "not_received", "details": "nothing came"}
    filed = await chat(shop, [{"id": "claim", "tool": "file_claim", "args": claim}])
    await chat(shop, "I want to return something")
    await report_work(shop.client, "88232", Report(outcome="resolved", by="ann"))
    assert not asks(await shop.until(filed, "done"))
    assert (await chat(shop, "1")).rating is None


@pytest.mark.parametrize(("has_answered", "rating"), [(True, 5), (False, None)])
async def test_staff_who_answer_and_give_back_have_resolved_it(shop, has_answered, rating):
    here = {"conversation": uuid.uuid4().hex, "takes_rating": True}
    await shop.ask("I want to talk to a person", **here)
    if has_answered:
        await Handovers(shop.client).reply(here["conversation"], "It is sorted out.", "ann")
    await Handovers(shop.client).give_back(here["conversation"], "ann")
    assert not await conversations.with_staff(shop.db, here["conversation"])
    assert (await shop.ask("5", **here)).rating == rating
