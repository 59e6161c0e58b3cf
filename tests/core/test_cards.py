import json
import random

import pytest
from hypothesis import given
from hypothesis import strategies as st
from stdnum import luhn

from deskhand.core.cards import mask_cards, mask_cards_in
from deskhand.db import conversations
from deskhand.desk.handovers import Handovers
from tests.ops.test_erasure import tables_with
from tests.support.model import call, plan, summary

FOURS = "•••• •••• •••• ••••"
SOLID = "•" * 16


@pytest.mark.parametrize(
    ("sent", "kept"),
    [
        ("Refund 88231 to 4111 1111 1111 1111, cvv 737", f"Refund 88231 to {FOURS}, cvv •••"),
        ("4111111111111111", SOLID),
        ("5555-5555-5555-4444 12/27 123", "••••-••••-••••-•••• ••/•• •••"),
        ("4111111111111111|12|2027|123", f"{SOLID}|••|••••|•••"),
        ("4111 1111 1111 1111 1227 123", f"{FOURS} •••• •••"),
        ("4111 1111 1111 1111 123", f"{FOURS} •••"),
        ("order 88231 4111 1111 1111 1111", f"order 88231 {FOURS}"),
        ("order 1001 4111 1111 1111 1111", f"order 1001 {FOURS}"),
        ("Refund this order: 4111 1111 1111 1111", f"Refund this order: {FOURS}"),
        ("order 4111111111111111 cvc:123", f"order {SOLID} cvc:•••"),
        ("Amex 3782 822463 10005, CID 1234", "Amex •••• •••••• •••••, CID ••••"),
        ("3056 930902 5904", "•••• •••••• ••••"),
        ("VISA4111111111111111cvv123", f"VISA{SOLID}cvv•••"),
        ("卡号４１１１　１１１１　１１１１　１１１１，安全码是１２３", "卡号••••　••••　••••　••••，安全码是•••"),
        ("退到6205500000000000004吧，背面三位 123", f"退到{SOLID}•••吧，背面三位 •••"),
        ("6205 5000 0000 0000 004", f"{FOURS} •••"),
        ("٤١١١١١١١١١١١١١١١", SOLID),
        ("4111\u00a01111\u200b1111–1111", "••••\u00a0••••\u200b••••–••••"),
        ("4111.1111.1111.1111", "••••.••••.••••.••••"),
        ("4111\n1111\n1111\n1111\nexp 01/29\n999", "••••\n••••\n••••\n••••\nexp ••/••\n•••"),
        ("4111111111111111, name Kim Lee, expiry 12/27", f"{SOLID}, name Kim Lee, expiry ••/••"),
        ("4111111111111111 expires December 2027", f"{SOLID} expires December ••••"),
        ("Exp. date: Dec 27, card 4111111111111111", f"Exp. date: Dec ••, card {SOLID}"),
        ("卡号4111111111111111，有效期到2027年12月", f"卡号{SOLID}，有效期到••••年••月"),
        ("4 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1", " ".join(SOLID)),
        ("41111111 11111111", "•••••••• ••••••••"),
        ("my card number is 4111 1111 1111 1112", f"my card number is {FOURS}"),
        ("card 4222222222222", "card •••••••••••••"),
        ("4242424242424242 and 5555555555554444", f"{SOLID} and {SOLID}"),
        ("4242424242424242, Ann Lee, and the code is 321", f"{SOLID}, Ann Lee, and the code is •••"),
        ("4242424242424242 was charged 599 for order 1001", f"{SOLID} was charged 599 for order 1001"),
        ("4242424242424242, 599 dollars", f"{SOLID}, 599 dollars"),
        ("oh and the CVV is 123", "oh and the CVV is •••"),
        ("123 is my security code", "••• is my security code"),
        ("the three digits on the back are 123", "the three digits on the back are •••"),
        ("tarjeta 4111111111111111, código de seguridad 123", f"tarjeta {SOLID}, código de seguridad •••"),
    ],
)  # fmt: skip
def test_a_card_and_its_code_are_masked_however_they_are_written(sent, kept):
    assert mask_cards(sent) == kept
    assert mask_cards(kept) == kept


@pytest.mark.parametrize(
    "text",
    [
        "tracking number is 4111111111111111",
        "Canada Post 4111 1111 1111 1111",
        "快递单号：4111111111111111",
        "order #5555555555554444",
        "订单号6205500000000000004",
        "YT4111111111111111",
        "1Z999AA10123456784, SF7700100001",
        "9400 4111 1111 1111 1111 00",
        "DE89 4111 1111 1111 1111 00",
        "orders 4111, 1111, 1111, 1111",
        "IMEI 490154203237518",
        "+62 812 3456 7890 123, or 13800138000",
        "Visa ending 1234, order 1001",
        "the gate security code is 4521",
        "error code 404",
    ],
)
def test_other_numbers_survive_even_if_they_pass_the_checksum(text):
    assert mask_cards(text) == text


@pytest.mark.parametrize(
    "shape",
    [
        "7###########", "7#############", "43###########", "46#############", "77#############",
        "9400 1### #### #### #### ##", "92####################", "11#-#######-#######",
        "4##################", "+49 15# ########", "+86 138 #### ####", "0049 15# #### ####",
        "88### 88### 88### 88###", "2026-03-## 1#:##",
    ],
)  # fmt: skip
def test_carriers_marketplaces_and_phones_need_no_label(shape):
    chance = random.Random(shape)
    numbers = ["".join(chance.choice("0123456789") if c == "#" else c for c in shape) for _ in range(300)]  # fmt: skip
    assert [number for number in numbers if mask_cards(number) != number] == []


@given(
    st.from_regex(r"(4[0-9]|5[1-5]|62|35)[0-9]{13}", fullmatch=True),
    st.sampled_from(["", " ", "-", " - ", "\u3000"]),
    st.sampled_from(["{}", "Please use {}.", "88231: {} thanks", "请退到{}谢谢"]),
)
def test_no_digit_of_any_card_is_left(body, gap, sentence):
    number = body + luhn.calc_check_digit(body)
    written = gap.join(number[at : at + 4] for at in range(0, 16, 4))
    assert mask_cards(sentence.format(written)) == sentence.format(gap.join(["••••"] * 4))


def test_a_fields_name_is_its_label():
    number = "4111111111111111"
    sent = {
        "order_id": number,
        "tracking_no": number,
        "skus": [number],
        "notes": [int(number), 3, True],
        "cvv": 123,
    }
    assert mask_cards_in(sent) == sent | {"notes": [SOLID, 3, True], "cvv": "•••"}


async def test_no_table_and_no_model_sees_a_card(open_shop, model):
    model.script(plan(call("query_order", order_id="88231")), summary())
    shop = await open_shop(model=model)
    await shop.ask("Can you charge 4111 1111 1111 1111 instead? CVV 7373", context={"product": "4111111111111111"})  # fmt: skip
    args = {"order_id": "88232", "reason": "broken; pay to 4111-1111-1111-1111"}
    written = await shop.ask([{"id": "a", "tool": "apply_refund", "args": args}])
    assert "pay to ••••" in written.actions[0].args["reason"]
    seen = json.dumps(model.requests, ensure_ascii=False, default=str)
    assert f"{FOURS} instead? CVV ••••" in seen
    for secret in ("4111 1111", "4111-1111", "41111111", "CVV 7373"):
        assert secret not in seen
        assert await tables_with(shop.db, secret) == set()


async def test_the_rest_of_the_message_is_still_answered(shop):
    view = await shop.ask("Where is order 88234? My card is 4111 1111 1111 1111")
    assert view.steps[0].args == {"order_id": "88234"}


async def test_a_card_that_an_earlier_release_stored_is_not_shown(open_shop):
    shop = await open_shop(with_worker=False)
    unmasked = shop.message("hi").model_copy(update={"text": "use 4111111111111111"})
    await shop.client.accept(unmasked, "c")
    [listed] = await conversations.opened_by(shop.db, "c1001", None, 1)
    assert (
        listed.text == (await Handovers(shop.client).get("c")).transcript[0].text == f"use {SOLID}"
    )
