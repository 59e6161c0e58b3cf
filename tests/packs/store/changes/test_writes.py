import asyncpg
import pytest

from deskhand.db import actions
from deskhand.desk.approvals import wake
from tests.support.shop import refund, states


@pytest.fixture
async def shop(open_shop):
    return await open_shop()


async def order_of(shop, number):
    return (await shop.call("query_order", order_id=number))[0]


async def stock_of(shop, *skus):
    return [
        await shop.db.fetchval("SELECT stock FROM store.products WHERE sku = $1", sku)
        for sku in skus
    ]


@pytest.mark.parametrize(
    ("message", "tool", "state", "words"),
    [
        ("I want my money back for order 88232", "apply_refund", "done", "¥299"),
        ("88232不想要了，帮我退了吧", "apply_refund", "done", "¥299"),
        ("Return just the watch from order 88237", "apply_refund", "awaiting_approval", "¥599"),
        ("Refund 88232, I dropped it", "apply_refund", "awaiting_approval", "Damage"),
        ("I'd like to return 88233", "apply_refund", "refused", "window ended"),
        ("88233的手表坏了，我要退款", "apply_refund", "refused", "维修"),
        ("refund 88235", "apply_refund", "refused", "cancel the order"),
        (
            "Exchange the speaker in 88232 for a black one",
            "exchange_items",
            "done",
            "(white) for black",
        ),
        ("88232坏了，给我换一个", "exchange_items", "done", "换同款新品"),
        ("订单88235换成白色", "change_items", "done", "白色"),
        ("swap 88232 for a red one", "exchange_items", "refused", "same product"),
        ("Please cancel order 88235", "cancel_order", "awaiting_approval", "¥500"),
        ("取消订单88234", "cancel_order", "refused", "已发货"),
        (
            "Change the address on 88235 to 12 Elm St., Apt 4, Springfield 10001.",
            "change_address",
            "done",
            "12 Elm St., Apt 4, Springfield 10001",
        ),
        (
            "订单88235的地址改成北京市朝阳区建国路88号，谢谢",
            "change_address",
            "done",
            "北京市朝阳区建国路88号。",
        ),
        (
            "I need an invoice for 88231, made out to Example Ltd",
            "request_invoice",
            "done",
            "made out to Example Ltd",
        ),
        (
            "88231开发票，抬头示例科技有限公司，税号91310000MA1FL0000X",
            "request_invoice",
            "done",
            "示例科技有限公司（税号 91310000MA1FL0000X）",
        ),
    ],
)
async def test_each_write_can_be_asked_for_in_plain_words(shop, message, tool, state, words):
    view = await shop.ask(message, yes=True)
    assert [(action.tool, action.state) for action in view.actions] == [(tool, state)]
    assert view.status == ("answered" if state != "awaiting_approval" else state)
    assert words in view.reply
    assert await shop.db.fetchval("SELECT count(*) FROM store.changes") == (state == "done")


@pytest.mark.parametrize("customer", ["c1001", None])
async def test_anothers_order_cannot_be_written_to(shop, customer):
    theirs, nobodys = [
        await shop.ask([refund(n)], customer=customer, yes=True) for n in ("77001", "77009")
    ]
    assert (theirs.actions, theirs.reply) == ([], nobodys.reply.replace("77009", "77001"))


async def test_units_are_refunded_one_by_one_and_earlier_refunds_count_towards_the_limit(shop):
    await shop.db.execute("UPDATE store.order_lines SET quantity = 2 WHERE order_id = '88232'")
    await shop.db.execute("UPDATE store.orders SET paid = 598 WHERE order_id = '88232'")
    unit = "SOUNDBOX-MINI-WHITE"
    assert states(await shop.ask([refund("88232", unit, unit, unit)], yes=True)) == ["refused"]
    assert states(await shop.ask([refund("88232", unit)], yes=True)) == ["done"]
    second = await shop.ask([refund("88232")], yes=True)
    assert (states(second), second.actions[0].verdict["rule"]) == (
        ["awaiting_approval"],
        "above_limit",
    )
    await shop.decide(second)
    await shop.until(second, "done")
    assert "already been refunded" in (await shop.ask([refund("88232", unit)], yes=True)).reply
    assert await shop.ledger() == [("88232", "299.00")] * 2
    assert "¥598 has been refunded" in (await shop.ask("Where is my refund for 88232?")).reply


async def test_a_discounted_order_returns_its_share_and_never_more_than_was_paid(shop):
    await shop.db.execute(
        "UPDATE store.orders SET paid = 100, order_discount = 1198 WHERE order_id = '88237'"
    )
    for item in ("BandPro", "WatchFit"):
        await shop.ask([refund("88237", item)], yes=True)
    assert await shop.ledger() == [("88237", "53.85"), ("88237", "46.15")]


async def test_a_swap_settles_the_difference_and_moves_the_stock(shop):
    await shop.db.execute("UPDATE store.products SET price = 749 WHERE sku = 'BANDPRO-WHITE'")
    black, white = await stock_of(shop, "BANDPRO-BLACK", "BANDPRO-WHITE")
    args = {"order_id": "88235", "skus": ["BANDPRO-BLACK"], "new_skus": ["BANDPRO-WHITE"]}
    view = await shop.ask([{"id": "a", "tool": "change_items", "args": args}], yes=True)
    assert "¥50 has been charged" in view.reply
    assert await stock_of(shop, "BANDPRO-BLACK", "BANDPRO-WHITE") == [black + 1, white - 1]
    order = await order_of(shop, "88235")
    assert ([item["sku"] for item in order["items"]], order["total"]) == (
        ["BANDPRO-WHITE"],
        "749.00",
    )
    cancelling = await shop.ask("cancel 88235", yes=True)
    await shop.decide(cancelling)
    await shop.until(cancelling, "done")
    assert await shop.ledger() == [("88235", "-50.00"), ("88235", "749.00")]
    assert await stock_of(shop, "BANDPRO-BLACK", "BANDPRO-WHITE") == [black + 1, white]


@pytest.mark.parametrize(
    ("new", "rule"),
    [(["SOUNDBOX-MINI-BLUE"], "out_of_stock"), (["AIRX-BLACK"], "not_a_variant"), (["SOUNDBOX-MINI-WHITE"], "same_item"),
     (["SOUNDBOX-MINI-GREY", "SOUNDBOX-MINI-BLACK"], "unpaired")],
)  # fmt: skip
async def test_an_exchange_needs_another_variant_in_stock(shop, new, rule):
    await shop.db.execute("UPDATE store.products SET stock = 0 WHERE sku = 'SOUNDBOX-MINI-BLUE'")
    _, view = await shop.call(
        "exchange_items", order_id="88232", skus=["SOUNDBOX-MINI-WHITE"], new_skus=new
    )
    assert (states(view), view.actions[0].verdict["rule"]) == (["refused"], rule)


async def test_the_confirmation_states_what_the_records_do_not_know(shop):
    assert "not activated the Phone S1" in (await shop.ask("refund 77001", customer="c1002")).reply
    assert "only if" not in (await shop.ask("refund 88237")).reply


async def test_check_refund_gives_the_verdict_with_its_inputs_and_writes_nothing(shop):
    view = await shop.ask("Can I return order 88231?", yes=True)
    result = view.steps[0].result
    assert (result["eligible"], result["needs_supervisor"], result["amount"]) == (
        True,
        True,
        "1999.00",
    )
    assert (result["verdict"]["rule"], result["verdict"]["inputs"]["status"]) == (
        "above_limit",
        "delivered",
    )
    assert result["verdict"]["policy_version"]
    assert "window ended" in (await shop.ask("Can I return order 88233?")).reply
    assert await shop.db.fetchval("SELECT count(*) FROM deskhand.actions") == 0


@pytest.mark.parametrize(
    ("key", "amount", "error"), [("k", 1, "duplicate key"), ("other", 100, "more than was paid")]
)
async def test_the_database_itself_refuses_a_second_key_or_an_overpayment(shop, key, amount, error):
    insert = "INSERT INTO store.ledger VALUES ($1, '88232', 'refund', $2, 'CNY')"
    await shop.db.execute(insert, "k", 200)
    with pytest.raises(asyncpg.IntegrityConstraintViolationError, match=error):
        await shop.db.execute(insert, key, amount)


async def test_a_refund_to_store_credit_is_credited_once(shop):
    step = refund("88232")
    step["args"]["refund_to"] = "store_credit"
    first, second = [await shop.ask([step], yes=True) for _ in range(2)]
    assert (states(first), states(second)) == (["done"], ["refused"])
    assert "your store credit" in first.reply
    assert (await shop.call("query_customer"))[0]["store_credit"] == "299.00"


async def test_words_that_an_earlier_release_read_as_a_fault_keep_their_terms(shop):
    offer = await shop.ask([refund("88232", reason="it crackles whenever I play music")])

    def as_released(action, now):
        inputs = {k: v for k, v in action.verdict.inputs.items() if k not in ("reason", "doubt")}
        old = {
            "inputs": inputs | {"cause": "fault"},
            "conditions": ["This is on the basis that the item is faulty."],
        }
        verdict = action.verdict.model_copy(update=old)
        return action.entering("running", now, verdict=verdict, consent=verdict.terms)

    action, _ = await actions.change(shop.db, offer.actions[0].id, as_released)
    await wake(shop.client, action)
    assert (await shop.until(offer, "done")).actions[0].terms == action.verdict.terms
