"""With no model, what was said is kept, and a customer who changes course gets fitting choices.

The messages are model-written and model-labelled.
"""

import pytest

from tests.conversation.test_without_a_model import is_a_miss, labels
from tests.conversation.test_without_a_model_writes import offered
from tests.support.shop import states

ABOUT_THE_OFFER = ["Do not do it", "Change something", "Go ahead as shown"]


@pytest.fixture(scope="module")
async def own_shop(servers, tmp_path_factory):
    details = tmp_path_factory.mktemp("shop") / "shop.toml"
    details.write_text('hours = "Weekdays 9 to 5"')
    async with servers.shop(policy=None, shop=details) as opened:
        yield opened


@pytest.fixture
async def shop(own_shop, talk):
    """Shared by these tests, each of which takes back the request that it leaves."""
    yield own_shop
    await talk(own_shop, "withdraw it")


async def test_a_corrected_order_keeps_the_reason(shop, talk):
    view = await talk(shop, "Refund order 88232, it is broken", "sorry wrong order, i meant 88231")
    assert offered(view).args == {"order_id": "88231", "reason": "faulty"}


async def test_a_corrected_order_does_not_turn_one_item_into_all(shop, talk):
    view = await talk(shop, "Refund the speaker from 88232", "i meant 88237")
    assert "Which items of order 88237" in view.reply


@pytest.mark.parametrize(
    ("asked", "message"),
    [
        ("Cancel order 88235", "wait, dont cancel it"),
        ("Cancel order 88235", "actually it's ok now"),
        ("取消订单88235", "先别取消"),
        ("把88235的地址改成上海市徐汇区漕溪路12号502", "不对 是503"),
    ],
)
async def test_what_is_not_understood_gets_choices_about_the_offer(shop, talk, asked, message):
    view = await talk(shop, asked, message)
    assert labels(view)[:3] in (ABOUT_THE_OFFER, ["不办了", "修改内容", "按以上内容办理"])
    assert not await is_a_miss(shop, view)
    assert states(await talk(shop, "1")) == ["declined"]


@pytest.mark.parametrize(
    ("answer", "state"),
    [
        ("3", "awaiting_approval"),
        ("yes", "awaiting_approval"),
        ("no", "declined"),
        ("ok", "needs_confirmation"),
        ("as shown", "needs_confirmation"),
        ("the third", "needs_confirmation"),
    ],
)
async def test_only_a_pick_or_a_plain_yes_goes_ahead(shop, talk, answer, state):
    offer = await talk(shop, "Cancel order 88235")
    await talk(shop, "hmm let me ask my wife", answer)
    assert states(await shop.client.view(offer.request_id)) == [state]


async def test_the_button_of_one_offer_does_not_confirm_the_next(shop, talk):
    old = await talk(shop, "Cancel order 88235", "hmm let me ask my wife")
    offer = await talk(shop, "no", "Refund order 88231")
    await talk(shop, "hmm let me ask my wife")
    press = shop.message("Go ahead as shown").model_copy(update={"choice": old.choices[2].id})
    await shop.client.reply_to(await shop.client.submit(press, old.conversation_id))
    assert states(await shop.client.view(offer.request_id)) == ["needs_confirmation"]


async def test_changing_an_offer_asks_its_questions_again(shop, talk):
    asked = "Change the address of 88235 to 12 Baker Street"
    view = await talk(shop, asked, "hmm thats wrong", "Change something")
    assert (states(view), "whole new address" in view.reply) == (["declined"], True)


async def test_a_number_alone_leaves_the_offer_open(shop, talk):
    offer = await talk(shop, "Refund order 88231, it is broken")
    assert labels(await talk(shop, "1"))[:3] == ABOUT_THE_OFFER
    assert states(await shop.client.view(offer.request_id)) == ["needs_confirmation"]


async def test_one_of_two_offers_is_picked_and_a_yes_takes_neither(shop, talk):
    both = await talk(shop, "Cancel order 88235 and refund order 88231")
    await talk(shop, "only the second one", "yes", "2")
    assert states(await shop.client.view(both.request_id)) == ["declined", "awaiting_approval"]


async def test_offers_keep_their_numbers_when_they_are_asked_about(shop, talk):
    for _ in range(6):  # an action's id is a digest, so any order that goes by it is luck
        view = await talk(shop, "Cancel order 88235 and refund order 88231", "only the second one")
        assert "88235" in view.choices[0].label
        assert "88231" in view.choices[1].label
        await talk(shop, "3")


async def test_a_request_just_confirmed_can_be_withdrawn_by_a_choice(shop, talk):
    view = await talk(shop, "Refund order 88231", "yes", "no wait stop", "1")
    assert states(view) == ["withdrawn"]


async def test_a_claim_carries_their_words_and_can_be_withdrawn(shop, talk):
    words = "it says delivered but theres nothing on my porch"
    narrowed = await talk(shop, words, "1", "the vacuum")
    assert [label[:5] for label in labels(narrowed)[:-1]] == ["88231", "88236"]
    [claim] = (await talk(shop, "1", "The parcel never arrived")).actions
    assert claim.args["details"] == f"{words}\nthe vacuum"
    view = await talk(shop, "oh wait found it, neighbour had it", "cancel my claim", "1")
    assert states(view) == ["withdrawn"]


async def test_a_long_code_is_asked_about_while_a_return_is_awaited(open_shop, talk):
    shop, ups, usps = await open_shop(policy=None), "1Z999AA10123456001", "9400111899223344556677"
    assert "your return" not in (await talk(shop, ups)).reply
    await talk(shop, "Refund order 88232", "yes")
    assert "your return" not in (await talk(shop, "Where is SF8823400004?")).reply
    for words, code in [("", ups), ("The tracking number of my return is", ups), ("Sent:", usps)]:
        assert f"Is {code} the tracking number" in (await talk(shop, f"{words} {code}")).reply
    assert f"noted tracking number {usps}" in (await talk(shop, "yes")).reply


@pytest.mark.parametrize(
    "messages",
    [
        ["I'd like to send 88232 back for store credit, too big", "1", "1"],
        ["no, return 88232 for store credit", "1", "1", "To store credit"],
    ],
)
async def test_store_credit_is_carried_or_asked_about(shop, talk, messages):
    assert offered(await talk(shop, *messages)).args["refund_to"] == "store_credit"


@pytest.mark.parametrize("words", ["as store credit", "onto my store credit"])
async def test_a_refund_to_store_credit_needs_no_menu(shop, talk, words):
    view = await talk(shop, f"Refund order 88232 {words}")
    assert offered(view).args["refund_to"] == "store_credit"


@pytest.mark.parametrize("words", ["How much store credit do I have?", "show my store credit"])
async def test_a_question_about_store_credit_reads_the_profile(shop, talk, words):
    assert "Store credit: ¥0" in (await talk(shop, words)).reply


async def test_what_a_return_would_bring_is_not_answered_with_the_balance(shop, talk):
    view = await talk(shop, "How much store credit would I get for 88232?")
    assert "¥0" not in view.reply


async def test_missing_goods_lead_to_a_claim(shop, talk):
    view = await talk(shop, "One speaker is missing from order 88232")
    assert labels(view)[0] == "Report a delivery or payment problem"


async def test_an_invoice_by_menu_asks_who_it_is_for(shop, talk):
    words = "need a vat receipt for work for the speaker, company is Hallam & Finch Ltd"
    view = await talk(shop, words, "1", "Hallam & Finch Ltd")
    assert offered(view).args == {"order_id": "88232", "title": "Hallam & Finch Ltd"}


async def test_a_faulty_item_can_be_swapped_for_the_same(own_shop, talk):
    view = await talk(own_shop, "exchange", "It is faulty", customer="c1002")
    assert "for a new one of the same" in view.reply


@pytest.mark.parametrize("words", ["how much do i get back", "能退多少钱", "ok", "我反悔了 不退了"])
async def test_a_question_or_a_change_of_mind_is_no_reason(shop, talk, words):
    view = await talk(shop, "my wife says I should return 88232", "1", words)
    assert not {"None of these; use what I wrote", "都不是，按我写的原因提交"} & set(labels(view))


async def test_a_change_of_mind_that_was_taken_for_a_reason_has_a_way_out(shop, talk):
    asked = ["my wife says I should return 88232", "1", "actually forget it, ill keep it"]
    assert (await talk(shop, *asked, "Do not do it")).reply == "All right, I will leave that."


async def test_a_story_told_in_pieces_is_put_together(shop, talk):
    view = await talk(shop, "hi", "i have a problem", "with my speaker", "its broken")
    assert "Get help with a fault" in labels(view)
    view = await talk(shop, "Return something for a refund", "It is faulty")
    assert offered(view).args["order_id"] == "88232"


async def test_no_help_page_comes_with_choices(shop):
    view = await shop.ask("去年买的扫地机 轮子掉了 还保修么")
    assert ("没有找到" in view.reply, "排查故障" in labels(view)) == (True, True)


async def test_the_hours_are_told_wherever_a_person_is(shop):
    assert labels(await shop.ask("??"))[-1] == "Talk to a person (Weekdays 9 to 5)"
    assert "Weekdays 9 to 5" in (await shop.ask("talk to a person")).reply


@pytest.mark.parametrize("customer", [None, "c1002"])
async def test_an_order_that_cannot_be_seen_leads_to_a_person(shop, customer):
    assert "ask for a person" in (await shop.ask("Where is order 88231?", customer=customer)).reply


@pytest.mark.parametrize("picks", [[], ["1"]])
async def test_it_means_the_order_that_our_question_was_about(shop, talk, picks):
    asked = ["Where is order 88231?", "my wife says I should return 88232", *picks]
    view = await talk(shop, *asked, "when was it delivered?")
    assert "88232" in view.reply
    assert "88231" not in view.reply


@pytest.mark.parametrize("remark", ["I love the speaker.", "I love the SoundBox Mini."])
@pytest.mark.parametrize(
    "messages",
    [["Is the vacuum still covered?"], ["Refund the vacuum.", "Return something for a refund"]],
)
async def test_goods_named_in_passing_do_not_decide_the_order(shop, talk, remark, messages):
    view = await talk(shop, f"{remark} {messages[0]}", *messages[1:])
    assert any("88231" in label for label in labels(view))


async def test_another_remedy_for_one_item_does_not_take_the_whole_order(shop, talk):
    view = await talk(shop, "exchange the watch in 88237 for the green one", "just refund it")
    assert "Which items of order 88237" in view.reply
