"""With no model, an offer is for just the goods, the count, the reason and the address meant.

The messages are model-written and model-labelled.
"""

from decimal import Decimal

import pytest

from deskhand.db import actions
from tests.support.shop import states

NOT_WANTED = "I do not want it any more"


@pytest.fixture(scope="module")
async def own_shop(servers):
    async with servers.shop() as opened:
        await opened.db.execute(
            """
            UPDATE store.order_lines SET quantity = 3 WHERE order_id = '88231';
            UPDATE store.orders SET paid = paid * 3 WHERE order_id = '88231';
            INSERT INTO store.order_lines (order_id, line, sku, name, quantity, unit_price)
            SELECT o, 10 + n, sku, name, 1, price
            FROM (VALUES ('88235', 1, 'AIRX-BLUE'), ('88236', 1, 'AIRX-BLUE'),
                         ('88236', 2, 'AIRX-BLACK'), ('88236', 3, 'WATCHFIT-GREEN'),
                         ('88236', 4, 'BANDPRO-WHITE')) v (o, n, sku)
            JOIN store.products USING (sku);
            UPDATE store.orders SET paid = paid + 399 WHERE order_id = '88235'
            """
        )
        yield opened


@pytest.fixture
async def shop(own_shop, talk):
    """Shared by these tests, each of which turns down the offer that it leaves."""
    yield own_shop
    await talk(own_shop, "no")


def offered(view):
    [action] = [one for one in view.actions if one.state == "needs_confirmation"]
    return action


@pytest.mark.parametrize(
    ("messages", "amount"),
    [
        (["I want to return 88237", "just the watch"], 599),
        (["hi", "i want to return", "88237", "WatchFit", NOT_WANTED], 599),
        (["我要退88237", "只退手表"], 599),
        (["I want to return 88237", "not the headphones", "WatchFit", NOT_WANTED], 599),
        (["Return the watch from 88237 but keep the headphones", "1", "the watch", "1"], 599),
        (["My WatchFit won't pair", "yes", "no", "no", "return it", "88237"], 599),
        (["refund two vacuums from 88231"], 2 * 1999),
        (["refund the vacuums from 88231", "2", NOT_WANTED], 2 * 1999),
        (["cancel the AirX in 88235"], 399),
    ],
)
async def test_the_offer_is_for_the_goods_that_were_meant(shop, talk, messages, amount):
    assert offered(await talk(shop, *messages)).to_customer == Decimal(amount)


async def test_a_correction_kills_the_offer_before_it(shop, talk):
    old = await talk(shop, "I want to return 88237")
    for correction, amount in [("sorry, only the watch", 599), ("actually the headphones", 699)]:
        new = await talk(shop, correction)
        assert states(await shop.client.view(old.request_id)) == ["withdrawn"]
        assert new.reply.count("This replaces my earlier offer.") == 1
        assert offered(new).to_customer == amount
        old = new
    assert offered(await talk(shop, "just the BandPro")).id == offered(old).id
    await talk(shop, "Refund the watch in order 88237")  # a further request, and no correction
    assert states(await shop.client.view(old.request_id)) == ["needs_confirmation"]


async def test_a_corrected_order_keeps_the_reason_and_not_the_goods(shop, talk):
    await talk(shop, "Refund the speaker in order 88232, it is broken")
    assert "Which items" in (await talk(shop, "sorry, I meant 88237")).reply
    new = offered(await talk(shop, "the watch"))
    assert (new.to_customer, new.args["reason"]) == (599, "faulty")


@pytest.mark.parametrize("correction", ["Sorry, I meant 21", "deliver to Suite 641 instead"])
async def test_half_a_correction_drops_the_offer_and_asks_for_the_whole(shop, talk, correction):
    old = await talk(shop, "Change the address of 88235 to 12 Baker Street")
    assert "whole new address" in (await talk(shop, correction)).reply
    assert states(await shop.client.view(old.request_id)) == ["declined"]
    new = offered(await talk(shop, "21 Baker Street, London"))
    assert new.args == {"order_id": "88235", "address": "21 Baker Street, London"}


async def test_goods_that_were_never_bought_are_not_taken_for_the_last_order(shop, talk):
    await talk(shop, "Where is 88232")
    for message in ("I want to return the toaster", "1"):
        view = await talk(shop, message)
        assert (view.status, view.actions) == ("needs_input", [])
    assert "Which order" in view.reply


@pytest.mark.parametrize(
    ("messages", "reason"),
    [
        (["Refund 88232, my nephew broke it", "1", "damaged after"], "damaged_by_customer"),
        (["Refund 88232, the left side is silent", "1", "faulty"], "faulty"),
        (["Refund 88232, you sent the wrong item"], "wrong_item"),
        (["I want to return 88232", "it is broken"], "faulty"),
    ],
)
async def test_the_reason_is_plain_or_picked(shop, talk, messages, reason):
    assert offered(await talk(shop, *messages)).args["reason"] == reason


@pytest.mark.parametrize(
    "message",
    [
        "Actually it's ok now, thanks",
        "hmm let me ask my wife",
        "Okay, so the blue pair is $30.18 cheaper. Yes, go ahead.",
    ],
)
async def test_what_is_no_plain_yes_writes_nothing(shop, talk, message):
    view = await talk(shop, "Refund order 88232, it is broken", message)
    assert ("Nothing has been done yet" in view.reply, await shop.ledger()) == (True, [])


@pytest.mark.parametrize("message", ["no, my wife wants it", "不用了，我老婆想留着"])
async def test_a_no_with_more_words_drops_the_offer(shop, talk, message):
    assert states(await talk(shop, "Refund order 88232", message)) == ["declined"]


async def test_a_choice_of_a_long_order_says_that_it_is_cut(shop, talk):
    view = await talk(shop, "Is my robot vacuum under warranty?")
    assert "and 2 more" in view.choices[1].label


async def test_the_list_of_orders_hides_no_item_in_silence(shop, talk):
    reply = (await talk(shop, "What are my orders?")).reply
    [line] = [line for line in reply.splitlines() if "88236" in line]
    assert all(name in line for name in ("S5", "AirX earbuds × 2", "WatchFit", "BandPro"))


async def test_an_exchange_instead_withdraws_the_refund_that_awaits_approval(open_shop, talk):
    shop = await open_shop()
    refund = await talk(shop, "Refund order 88231", yes=True)
    assert states(refund) == ["awaiting_approval"]
    await talk(shop, "exchange it for a black one instead", "yes")
    assert states(await shop.client.view(refund.request_id)) == ["withdrawn"]


async def test_staff_read_what_led_to_a_request_and_not_the_numbers_of_choices(shop, talk):
    await talk(shop, "Where is order 88234?")
    view = await talk(shop, "Refund 88237, my nephew sat on it", "1", "WatchFit", "5")
    [entry] = await shop.staff.entries([await actions.get(shop.db, offered(view).id)])
    assert entry.messages == [
        "Refund 88237, my nephew sat on it",
        "Return something for a refund",
        "WatchFit",
        "It was damaged after it arrived",
    ]
