"""The example's shop, whose orders exist only in an HTTP backend."""

from dataclasses import replace

import pytest

from tests.connectors.conftest import EXAMPLE, example, written
from tests.connectors.order_system import TOKEN
from tests.support import PAYING_AT_ONCE, eventually
from tests.support.shop import refund, states, statuses


@pytest.fixture(scope="module")
async def live(servers, running_system, tmp_path_factory):
    policy = tmp_path_factory.mktemp("policy") / "policy.toml"
    # All these refunds are one customer's.
    policy.write_text(PAYING_AT_ONCE.read_text() + "[customer_limits]\nUSD = 100000\n")
    async with servers.shop(connectors=EXAMPLE, policy=policy) as shop:
        yield shop


async def test_the_stores_own_skills_answer_from_the_backend(live, system):
    number = system.order()
    view = await live.ask(f"what is the status of order {number}?")
    assert view.status == "answered"
    assert f"Order **{number}** (Kettle and Mug × 2, $61.08) was delivered on" in view.reply
    assert {"orders"} == {fact.source for fact in view.facts}
    for question, words in (
        (f"is order {number} under warranty?", "is under warranty until"),
        (f"how much did I pay for order {number}?", "You paid $61.08"),
        (f"查一下订单{number}", "已签收"),
    ):
        assert words in (await live.ask(question)).reply
    eligibility, _ = await live.call("check_refund", order_id=number)
    assert (eligibility["eligible"], eligibility["amount"]) == (True, "61.08")


async def test_an_order_is_found_with_or_without_its_hash(live, system):
    for number in (system.order(), system.order(prefix="#")):
        for typed in (number.lstrip("#"), "#" + number.lstrip("#")):
            assert (await live.call("query_order", order_id=typed))[0]["order_id"] == number


@pytest.mark.parametrize(
    ("answered", "is_found"), [("SO-00{}", True), ("{}2", False), ("SO-7", False)]
)
async def test_another_order_than_was_asked_for_is_not_told_as_that(
    live, system, answered, is_found
):
    number = system.order()
    system.orders[number]["number"] = answered.format(number)
    result, view = await live.call("query_order", order_id=number)
    assert (bool(result), "cannot find" in view.reply) == (is_found, not is_found)


@pytest.mark.parametrize("buyer", ["c1002", None, ""])
async def test_somebody_elses_order_looks_like_none_and_is_never_refunded(live, system, buyer):
    number = system.order(buyer)
    theirs = await live.ask([refund(number)], yes=True)
    nobodys = await live.ask([refund("49999")], yes=True)
    assert theirs.reply == nobodys.reply.replace("49999", number)
    assert (theirs.actions, system.posts) == ([], 0)
    assert "sign in" in (await live.call("query_order", None, order_id=number))[1].reply


async def test_credentials_that_lack_a_right_do_not_make_an_order_missing(live, system):
    _, view = await live.call("query_order", order_id=system.order(error=403))
    assert view.steps[0].error == "unavailable: shop: the credentials may not use getOrder"


@pytest.mark.parametrize("status", [400, 409, 422])
async def test_an_error_does_not_make_an_order_missing(live, system, status):
    _, view = await live.call("query_order", order_id=system.order(error=status))
    assert view.steps[0].error.startswith(f"unavailable: shop: HTTP {status}")
    assert "cannot find" not in view.reply


async def test_an_order_that_exists_only_here_is_not_refunded_there(live, system):
    view = await live.ask([refund("88232")], yes=True)
    assert (statuses(view), system.posts) == ({"refund": "failed"}, 0)


async def test_the_backend_is_sent_what_was_confirmed_and_only_once(live, system):
    number = system.order()
    offer = await live.ask(
        [refund(f"#{number}", "kettle")], conversation=(conversation := f"talk-{number}")
    )
    assert "$45.10" in offer.reply
    assert system.posts == 0
    await live.ask("yes", conversation=conversation)
    await live.until(offer, "done")
    sent = {"number": number, "skus": ["KET-1"], "cents": 4510, "customer": "c1001"}
    assert system.refunds[-1] == {**sent, "key": offer.actions[0].id}

    system.orders[number]["lines"].reverse()  # and it never shows the refund
    assert states(await live.ask([refund(number, "KET-1")], yes=True)) == ["refused"]
    await live.until(await live.ask([refund(number)], yes=True), "done")
    assert states(await live.ask([refund(number)], yes=True)) == ["refused"]
    assert system.paid(number) == [4510, 1598]


async def test_a_discount_is_shared_out_and_a_changed_amount_is_confirmed_again(live, system):
    number = system.order()
    offer = await live.ask([refund(number, "KET-1")], conversation=number)
    system.orders[number] |= {"paid_cents": 3054, "order_discount": "30.54"}
    again = await live.ask("yes", conversation=number)
    assert (states(again), system.posts) == (["needs_confirmation"], 0)
    assert "$22.55" in again.reply
    await live.ask("yes", conversation=number)
    await live.until(offer, "done")
    assert system.paid(number) == [2255]


async def test_a_live_orders_discounts_tax_and_refunds_count(servers, system, tmp_path):
    config = example()
    config["tools"]["query_order"]["result"]["items"] = "lines"
    lamp = {"sku": "LAMP", "name": "Lamp", "quantity": 1, "unit_price": 60}
    mug = {"sku": "MUG", "name": "Mug", "quantity": 1, "unit_price": 40}
    whole = {"order_discount": 10, "shipping": "12.00", "tax": 7.2, "paid_cents": 10920}
    async with servers.shop(connectors=written(tmp_path, config)) as shop:
        for fields, own, other, verdict in (
            (whole, {}, {}, ("allow", "58.32")),
            (whole | {"refunded_cents": 3888}, {}, {"refunded": 1}, ("allow", "58.32")),
            (whole | {"refunded_cents": 3888}, {}, {}, ("supervisor", "58.32")),
            (whole, {"refunded": 1}, {}, ("refuse", "0.00")),
            (whole, {"final_sale": True}, {}, ("refuse", "0.00")),
            ({"paid_cents": 9400}, {"discount": 10, "tax": 4}, {"tax": None}, ("allow", "54.00")),
            ({"paid_cents": 10500, "tax": 5}, {}, {"taxable": False}, ("allow", "65.00")),
            ({"paid_cents": 10000, "shipping": {"city": "Leeds"}}, {}, {}, ("allow", "60.00")),
            ({"paid_cents": 11200}, {}, {}, ("supervisor", "60.00")),
        ):
            number = system.order(lines=[lamp | own, mug | other], **fields)
            [action] = (await shop.ask([refund(number, "LAMP")], customer="c1001")).actions
            assert (action.verdict["outcome"], str(action.to_customer)) == verdict, fields


async def test_the_policy_still_decides(live, system):
    dear = [{"sku": "TV", "title": "TV", "qty": 1, "cents": 90000}]
    for fields, state in (
        ({"lines": dear, "paid_cents": 90000}, "awaiting_approval"),
        ({"refunded_cents": 500}, "awaiting_approval"),
        ({"refunded_cents": 6108}, "refused"),
        ({"state": "SENT"}, "refused"),
        ({"shipment": {"delivered": "2020-01-01"}}, "refused"),
    ):
        assert states(await live.ask([refund(system.order(**fields))], yes=True)) == [state]
    assert system.posts == 0


@pytest.mark.parametrize("fault", ["drop", 503])
async def test_a_refund_whose_reply_is_lost_goes_again_under_its_key(live, system, fault):
    number, system.faults = system.order(), [fault]
    done = await live.until(await live.ask([refund(number)], yes=True), "done")
    assert "$61.08 has been sent back" in done.reply
    assert (system.posts, system.paid(number)) == (2, [6108])


async def test_a_repeat_that_meets_the_first_still_in_progress_goes_again(live, system):
    number, system.faults = system.order(), ["drop", 409]
    await live.until(await live.ask([refund(number)], yes=True), "done")
    assert (system.posts, system.paid(number)) == (3, [6108])


async def test_a_conflict_at_the_first_sending_is_a_no(live, system):
    number, system.faults = system.order(), [409]
    await live.until(await live.ask([refund(number)], yes=True), "failed")
    assert (system.posts, system.paid(number)) == (1, [])


async def test_a_no_to_the_repeat_is_not_taken_for_a_failure(live, system):
    number, system.faults = system.order(), ["drop", 422]
    view = await live.ask([refund(number)], yes=True)
    await eventually(lambda: is_with_staff(live, view))
    assert states(await live.client.view(view.request_id)) == ["unknown"]


async def is_with_staff(shop, view):
    return (await shop.client.view(view.request_id)).status == "handed_off"


async def test_a_refusal_fails_the_action_and_its_echo_of_the_secret_is_kept_nowhere(live, system):
    number, system.faults = system.order(), [422]
    view = await live.until(await live.ask([refund(number)], yes=True), "failed")
    assert "turned it down" in view.reply
    assert "Bearer ${SHOP_TOKEN}" in view.actions[0].reason
    histories = [(await live.history(one)).to_json() for one in (view, view.actions[0])]
    events = await live.db.fetchval("SELECT string_agg(event::text, '') FROM deskhand.events")
    assert TOKEN not in "".join([events, *histories])
    assert states(await live.ask([refund(number)], yes=True)) == ["awaiting_approval"]


async def test_a_write_that_is_not_replaced_is_left_to_a_person(live, system):
    view = await live.ask(f"cancel order {system.order(state='PAID')}", yes=True)
    assert (view.status, view.actions) == ("handed_off", [])
    assert "cancel_order" not in live.client.registry.agents["store"].tools


async def test_a_shipped_order_is_told_though_no_carrier_is_connected(live, system):
    view = await live.ask(f"where is order {system.order(state='SENT')}?")
    assert "is marked as shipped" in view.reply
    assert "no record from the carrier" in view.reply


async def test_an_answer_that_does_not_fit_is_not_guessed_at(live, system, caplog):
    result, view = await live.call("query_order", order_id=system.order(state="ON_HOLD"))
    assert (result, view.status) == (None, "partial")
    assert "status: Input should be 'pending'" in view.steps[0].error
    # In the message itself, since a worker's log leaves out what an exception says.
    assert any("status: Input should be 'pending'" in line for line in caplog.messages)


async def test_an_id_stays_inside_its_place_in_the_path(live, system):
    system.paths.clear()
    for typed in ("a/b?c", ".."):
        await live.call("query_order", order_id=typed)
    assert system.paths == ["/orders/a%2Fb%3Fc", "/orders/%23a%2Fb%3Fc", "/orders/%23.."]


async def test_a_live_refund_of_an_imported_order_needs_a_supervisor_and_is_entered_here(
    open_shop, system, tmp_path
):
    config = example()
    del config["tools"]["query_order"], config["tools"]["apply_refund"]["supervisor"]
    shop = await open_shop(connectors=written(tmp_path, config))
    view = await shop.ask("refund order 88232", yes=True)
    assert (states(view), system.posts) == (["awaiting_approval"], 0)
    await shop.decide(view)
    await shop.until(view, "done")
    assert (system.paid("88232"), await shop.ledger()) == ([29900], [("88232", "299.00")])
    assert await shop.db.fetchval("SELECT carried_out_by FROM store.ledger") == "backend"
    assert states(await shop.ask("refund order 88232", yes=True)) == ["refused"]


async def test_a_claim_is_filed_on_a_live_order_and_the_case_file_calls_no_backend(live, system):
    args = {"order_id": system.order(), "kind": "missing_item", "skus": ["KET-1"]}
    _, view = await live.call("file_claim", **args)
    assert (view.status, states(view), system.posts) == ("answered", ["awaiting_report"], 0)
    system.paths.clear()
    agent = live.client.registry["store"]
    claims = await agent.pack.about_customer(replace(agent.context(live.db), customer_id="c1001"))
    assert ({claim.subject for claim in claims}, system.paths) == ({"customer"}, [])
    assert "order_count" not in [claim.field for claim in claims]


async def test_what_a_backend_cannot_do_is_refused_and_never_sent(open_shop, system, tmp_path):
    config = example()
    config["tools"]["cancel_order"] = config["tools"]["apply_refund"] | {
        "send": {"number": "$args.order_id", "cents": "$action.minor_units"}
    }
    shop = await open_shop(connectors=written(tmp_path, config))
    for tool, args, rule in (
        ("cancel_order", {"order_id": system.order(state="PAID"), "skus": ["KET-1"]}, "backend_cancels_whole"),
        ("apply_refund", {"order_id": system.order(), "refund_to": "store_credit"}, "backend_has_no_credit"),
    ):  # fmt: skip
        view = await shop.ask([{"id": "write", "tool": tool, "args": args}], yes=True)
        assert (states(view), view.actions[0].verdict["rule"]) == (["refused"], rule)
    assert system.posts == 0


async def test_an_order_with_goods_that_are_sent_is_not_cancelled(open_shop, system, tmp_path):
    config = example()
    config["tools"]["cancel_order"] = config["tools"]["apply_refund"]
    fields = config["tools"]["query_order"]["result"]
    fields["items"] = fields["items"].replace("{", "{sent: sent, ")
    shop = await open_shop(connectors=written(tmp_path, config))

    async def refusal(sent, **args):
        number = system.order(state="PAID")
        order = system.orders[number]
        order["lines"] = [line | {"sent": line["sku"] in sent} for line in order["lines"]]
        step = {"id": "cancel", "tool": "cancel_order", "args": {"order_id": number, **args}}
        view = await shop.ask([step], yes=True)
        assert (states(view), system.posts) == (["refused"], 0)
        return view.reply

    kettle, mug = (line["sku"] for line in system.orders[system.order()]["lines"])
    assert "already shipped" in await refusal([kettle, mug])
    # Neither refusal points to what the other refuses.
    assert "still cancel" not in (whole := await refusal([kettle]))
    assert "To cancel what has not been sent (Mug × 2), please ask for a person." in whole
    assert "Part of it has already been sent" in await refusal([kettle], skus=[mug])


async def test_a_withdrawn_write_goes_to_staff_without_questions(live, system):
    number = system.order()
    view = await live.ask(f"I want to exchange the mug in order {number}")
    assert view.status == "handed_off"


async def test_whoever_names_an_unknown_item_picks_it_from_the_live_order(live, system):
    number, talk = system.order(), {"conversation": "one-item"}
    view = await live.ask(f"refund just the kettle from order {number}", **talk)
    for words in ("refund", "Kettle", "do not want"):
        assert not view.actions
        label = next(one.label for one in view.choices if words in one.label)
        view = await live.ask(label, **talk)
    assert "Kettle" in view.reply
    assert "Mug" not in view.reply
    assert states(view) == ["needs_confirmation"]


async def test_an_order_that_does_not_fit_fails_the_refund_and_not_the_request(live, system):
    view = await live.ask(f"refund order {system.order(state='MISLAID')}")
    assert view.status == "partial"


async def test_an_order_that_is_gone_by_the_yes_fails_with_that_cause(live, system):
    number = system.order()
    offer = await live.ask([refund(number)], conversation=number)
    del system.orders[number]
    await live.ask("yes", conversation=number)
    assert "no longer exists" in (await live.until(offer, "failed")).actions[0].reason
    assert system.paid(number) == []


@pytest.fixture
async def as_listed(open_shop, tmp_path):
    """A shop whose backend's lines are read as they are."""
    config = example()
    config["tools"]["query_order"]["result"]["items"] = "lines"
    return await open_shop(connectors=written(tmp_path, config))


def mug(**more):
    return {"sku": "MUG", "name": "Mug", "quantity": 1, "unit_price": 20, **more}


async def test_more_units_refunded_than_were_bought_is_not_passed_over(as_listed, system):
    number = system.order(lines=[mug(refunded=3), mug(sku="CUP")], paid_cents=4000)
    view = await as_listed.ask([refund(number, "CUP")], yes=True)
    assert (view.actions, system.posts) == ([], 0)
    assert "`refunded` is 3, but `quantity` is only 1" in view.steps[0].error
    unreadable = await as_listed.ask([refund(system.order(state="ODD"), "CUP")], yes=True)
    assert (view.status, view.reply) == (unreadable.status, unreadable.reply)


async def test_a_unit_beside_a_final_sale_of_its_sku_is_refunded_once(as_listed, system):
    number = system.order(lines=[mug(final_sale=True), mug(unit_price=15)], paid_cents=3500)
    await as_listed.until(await as_listed.ask([refund(number, "MUG")], yes=True), "done")
    assert states(await as_listed.ask([refund(number, "MUG")], yes=True)) == ["refused"]
    assert system.paid(number) == [1500]


@pytest.mark.parametrize(
    ("taken", "other", "paid"),
    [
        ({"unit_price": 30}, {}, [3000, 2000]),
        ({"unit_price": 30}, {"final_sale": True}, [3000]),
        ({}, {"final_sale": True}, [2000]),
    ],
)
async def test_our_refund_stays_on_its_line_whichever_the_backend_marks(
    as_listed, system, taken, other, paid
):
    lines = [mug(**taken), mug(**other), mug(sku="CUP")]
    number = system.order(lines=lines, paid_cents=paid[0] + 4000)
    await as_listed.until(await as_listed.ask([refund(number, "MUG")], yes=True), "done")
    lines = [mug(**other, refunded=1), mug(**taken), mug(sku="CUP")]
    system.orders[number] |= {"lines": lines, "refunded_cents": paid[0]}
    second = await as_listed.ask([refund(number, "MUG")], yes=True)
    if paid[1:]:
        assert second.actions[0].to_customer == 20
        await as_listed.until(second, "done")
    else:
        assert states(second) == ["refused"]
    assert system.paid(number) == paid


async def test_our_refund_is_told_from_the_backends_own_of_the_same_sku(as_listed, system):
    lines = [mug(unit_price=30, refunded=1), mug(), mug(unit_price=10), mug(sku="CUP")]
    number = system.order(lines=lines, paid_cents=8000, refunded_cents=3000)
    await as_listed.until(await as_listed.ask([refund(number, "MUG")], yes=True), "done")
    system.orders[number]["lines"][2]["refunded"] = 1
    system.orders[number]["refunded_cents"] = 5000
    second = await as_listed.ask([refund(number, "MUG")], yes=True)
    assert second.actions[0].to_customer == 10
    await as_listed.until(second, "done")
    assert system.paid(number) == [2000, 1000]


@pytest.mark.parametrize(("theirs", "left"), [(20, 10), (10, 20)])
async def test_the_money_tells_which_of_two_marked_lines_the_shop_refunded(
    as_listed, system, theirs, left
):
    lines = [mug(unit_price=30), mug(), mug(unit_price=10), mug(sku="CUP")]
    number = system.order(lines=lines, paid_cents=8000)
    await as_listed.until(await as_listed.ask([refund(number, "MUG")], yes=True), "done")
    lines[1:3] = mug(refunded=1), mug(unit_price=10, refunded=1)
    system.orders[number] |= {"lines": lines, "refunded_cents": 3000 + theirs * 100}
    await as_listed.until(await as_listed.ask([refund(number, "MUG")], yes=True), "done")
    assert system.paid(number) == [3000, left * 100]


@pytest.mark.parametrize(
    ("prices", "sku", "rule"),
    [
        ((30, 20, 10), "MUG", "which_was_refunded"),
        ((30, 20, 10), "CUP", "no_reason"),
        ((20, 20, 20), "MUG", "no_reason"),
    ],
)
async def test_a_supervisor_decides_if_no_money_tells_which_line_the_shop_refunded(
    as_listed, system, prices, sku, rule
):
    lines = [*(mug(unit_price=price) for price in prices), mug(sku="CUP")]
    number = system.order(lines=lines, paid_cents=8000)
    await as_listed.until(await as_listed.ask([refund(number, "MUG")], yes=True), "done")
    lines[1:3] = (line | {"refunded": 1} for line in lines[1:3])
    system.orders[number] |= {"lines": lines, "refunded_cents": 0}
    (offer,) = (await as_listed.ask([refund(number, sku)])).actions
    assert offer.verdict["rule"] == rule


async def test_lines_of_one_sku_are_offered_by_count(as_listed, system):
    number = system.order(lines=[mug(unit_price=30), mug(), mug(sku="CUP")], paid_cents=7000)
    view = await as_listed.ask(f"Refund one item from order {number}")
    if "Which items" not in view.reply:
        view = await as_listed.ask("1", conversation=view.conversation_id)
    assert [one.label[-3:] for one in view.choices[1:3]] == ["× 1", "× 2"]


async def test_an_order_is_partly_sent_though_only_its_sent_lines_say_so(as_listed, system):
    number = system.order(state="PAID", lines=[mug(sent=True), mug(sku="CUP")], paid_cents=4000)
    _, view = await as_listed.call("query_order", order_id=number)
    assert "is being sent in parts" in view.reply
