from datetime import UTC

import pytest

from deskhand import Voice
from deskhand.actions.consent import Offer, plain_reading
from deskhand.desk.handovers import Handovers
from deskhand.packs.loading.wording import engine_phrases
from deskhand.packs.store.changes.address import change_address
from deskhand.packs.store.changes.cancel import cancel_order
from deskhand.packs.store.returns.refund import apply_refund
from tests.support.lab import step
from tests.support.shop import refund, states

REFUND, CANCEL = Offer("", "88232", apply_refund.verbs), Offer("", "88235", cancel_order.verbs)
ADDRESS = Offer("", "88235", change_address.verbs)
SAY = Voice(engine_phrases(), "en", UTC)

YES = (
    "yes|Yes please!|ok|OK, go ahead.|sure, thanks|yep that's right|Confirm|sounds good|yes, refund it"
    "|Yes, that's correct|要的|👍🏻|可以的，麻烦尽快|yes, refund order 88232|do it|I agree|👍|好的|好|是的，谢谢|确认|确认退款|可以|嗯嗯|没问题|对，退吧|行，麻烦了|同意"
)
NO = "no|No thanks|nope|don't|don't do it|not now|never mind|cancel|don't refund it|不|不用了|不要|算了|不好|不可以|不了|取消"
NEITHER = (
    "你好|您好|对了|你确定|我先确认|请您确认|is that correct|is it ok|is the refund approved|yes just one|refund one|yes?|好的？|yes but only the watch|yes, refund 88231|ok, and where is 88234|yes no|not sure|maybe|not ok|yes, cancel it"
    "|yesterday|how long will it take|thanks|88232|ok if it's free|refund 100|is that right|好贵|好像不对|是吗|可以换货吗|好的，但是只退一半|不确定|对不对"
    "|Actually it's ok now, thanks|it's fine|that's ok|all good now|no problem|ok thanks|好的，谢谢|好了|行了|可以了|no, refund it|1"
)


def says(message, *offers, **options):
    reading = plain_reading(message, offers, SAY, **options)
    return reading and list(reading.says)


@pytest.mark.parametrize("message", YES.split("|"))
def test_a_plain_yes(message):
    assert says(message, REFUND) == ["yes"]


@pytest.mark.parametrize("message", NO.split("|"))
def test_a_plain_no(message):
    assert says(message, REFUND) == ["no"]


@pytest.mark.parametrize("message", NEITHER.split("|"))
def test_what_could_mean_anything_else_is_neither(message):
    assert says(message, REFUND) is None


@pytest.mark.parametrize(("message", "said"), [("ok", None), ("好的", None), ("yes", ["yes"])])
def test_below_another_answer_an_ok_may_only_acknowledge_that(message, said):
    assert says(message, REFUND, is_aside=True) == said


@pytest.mark.parametrize(
    ("message", "said"),
    [
        ("yes", ["yes", "yes"]),
        ("全部确认", ["yes", "yes"]),
        ("2", ["other", "yes"]),
        ("第一个", ["yes", "other"]),
        ("yes, 88232", ["yes", "other"]),
        ("yes cancel it", ["other", "yes"]),
        ("no", ["no", "no"]),
        ("yes 1, no 2", None),
        ("3", None),
    ],
)
def test_one_yes_covers_several_offers_unless_it_names_some(message, said):
    assert says(message, REFUND, CANCEL) == said


@pytest.mark.parametrize(
    ("offer", "message"),
    [
        *(
            (CANCEL, text)
            for text in (
                "cancel order 88235",
                "取消订单88235",
                "继续订单88235",
                "continue with order 88235",
                "ok, cancel the cancellation",
                "好的，取消申请",
            )
        ),
        *(
            (ADDRESS, text)
            for text in (
                "I want to change the address",
                "change it",
                "我要改地址",
                "cancel order 88235",
            )
        ),
    ],
)
def test_asking_again_or_for_a_change_is_neither_a_yes_nor_a_no(offer, message):
    assert says(message, offer) is None


@pytest.fixture
async def shop(open_shop):
    return await open_shop()


@pytest.mark.parametrize(
    ("request_text", "yes"),
    [("Please refund order 88232", "yes please"), ("订单88232我要退货", "好的")],
)
async def test_nothing_is_paid_until_the_customer_has_seen_it_and_agreed(shop, request_text, yes):
    offer = await shop.ask(request_text, conversation="c")
    assert (offer.status, offer.steps[0].status, await shop.ledger()) == (
        "needs_confirmation",
        "waiting",
        [],
    )
    assert "SoundBox Mini" in offer.reply
    assert "¥299" in offer.reply
    done = await shop.ask(yes, conversation="c")
    assert (done.status, states(done), await shop.ledger()) == (
        "answered",
        ["done"],
        [("88232", "299.00")],
    )
    first = await shop.until(offer, "done")
    assert (first.status, first.steps[0].status, first.reply) == ("answered", "done", done.reply)
    assert [line.speaker for line in (await Handovers(shop.client).get("c")).transcript] == [
        "customer",
        "agent",
    ] * 2


async def test_a_no_declines_and_a_later_yes_revives_nothing(shop):
    await shop.ask("refund 88232", conversation="c")
    assert states(await shop.ask("no thanks", conversation="c")) == ["declined"]
    assert "Nothing is waiting" in (await shop.ask("yes", conversation="c")).reply
    assert await shop.ledger() == []


async def test_a_question_in_between_leaves_the_offer_open_and_shows_it_again(shop):
    await shop.ask("refund 88232", conversation="c")
    between = await shop.ask("where is 88234?", conversation="c", yes=True)
    assert (between.actions, await shop.ledger()) == ([], [])
    assert "**Please confirm** a refund of **¥299**" in between.reply
    assert states(await shop.ask("yes", conversation="c")) == ["done"]


async def test_a_yes_covers_the_new_offer_and_then_the_earlier_one_comes_back(shop):
    await shop.ask("refund 88232", conversation="c")
    assert "88232" not in (await shop.ask("cancel 88235", conversation="c")).reply
    agreed = await shop.ask("yes", conversation="c")
    assert [action.tool for action in agreed.actions] == ["cancel_order"]
    assert "**Please confirm** a refund of **¥299**" in agreed.reply


@pytest.mark.parametrize(
    ("request_text", "retraction"),
    [("refund 88232", "Actually it's ok now, thanks"), ("cancel 88235", "继续订单88235")],
)
async def test_a_retraction_writes_nothing(shop, request_text, retraction):
    offer = await shop.ask(request_text, conversation="c")
    await shop.ask(retraction, conversation="c")
    assert states(await shop.client.view(offer.request_id))[0] in ("needs_confirmation", "declined")


@pytest.mark.parametrize(("then", "paid"), [("wait, no!", []), ("thanks", [("88232", "299.00")])])
async def test_a_message_that_has_already_followed_a_yes_is_read_before_the_commit(
    shop, then, paid
):
    await shop.ask("refund 88232", conversation="c")
    requests = [await shop.client.accept(shop.message(text), "c") for text in ("yes", then)]
    for request in requests:
        await shop.client.workflows.start_request(request)
    await shop.client.reply_to(requests[1])
    assert await shop.ledger() == paid


async def test_a_yes_that_was_queued_before_the_offer_confirms_nothing(open_shop):
    shop = await open_shop()
    async with shop.db.acquire() as db, db.transaction():
        await db.execute("LOCK store.orders")
        await shop.send("refund 88232", conversation="c")
        yes = await shop.send("yes", conversation="c")
    assert states(await shop.client.reply_to(yes)) == ["needs_confirmation"]
    assert await shop.ledger() == []


async def test_a_yes_counts_only_in_its_own_conversation(shop):
    await shop.ask("refund 88232", conversation="c")
    await shop.ask("hello", conversation="other")
    assert (await shop.ask("yes", conversation="other")).actions == []


@pytest.mark.parametrize(
    ("answer", "after"), [("yes", ["done", "awaiting_approval"]), ("1", ["done"])]
)
async def test_several_offers_are_accepted_with_one_yes_or_picked_by_number(shop, answer, after):
    both = await shop.ask([refund("88232", id="a"), refund("88231", id="b")], conversation="c")
    assert both.reply.count("?") == 1
    assert states(await shop.ask(answer, conversation="c")) == after
    assert await shop.ledger() == [("88232", "299.00")]


async def test_consent_does_not_cover_an_amount_that_has_changed_since(open_shop, lab):
    shop = await open_shop(lab=lab)
    await shop.ask([step("a", 10, "pay")], conversation="c")
    lab.values["a"] = 20
    again = await shop.ask("yes", conversation="c")
    assert (states(again), lab.payouts) == (["needs_confirmation"], {})
    assert "Something has changed" in again.reply
    done = await shop.ask("yes", conversation="c")
    assert (states(done), done.actions[0].to_customer) == (["done"], 20)


@pytest.mark.parametrize(
    ("order", "reasons", "state"),
    [
        ("88232", ["no longer needed", "I dropped it"], "awaiting_approval"),
        ("88232", ["I dropped it", "no longer needed"], "awaiting_approval"),
        ("88237", ["no longer needed", "I have opened it"], "refused"),
    ],
)
async def test_asking_again_can_add_a_gate_and_never_removes_one(shop, order, reasons, state):
    item = {"88232": "SoundBox Mini", "88237": "BandPro"}[order]
    first = await shop.ask([refund(order, item, reason=reasons[0])])
    second = await shop.ask([refund(order, item, reason=reasons[1])], yes=True)
    assert (second.actions[0].id, states(second)) == (first.actions[0].id, [state])


async def test_an_offer_that_is_never_answered_expires(open_shop):
    shop = await open_shop(confirmation_expire="1s")
    assert (
        "expired"
        in (await shop.until(await shop.ask("refund 88232", conversation="c"), "expired")).reply
    )
    await shop.ask("yes", conversation="c")
    assert await shop.ledger() == []
