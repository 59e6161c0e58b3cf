from datetime import UTC, datetime
from decimal import Decimal

import pytest

from deskhand import Unavailable
from deskhand.packs.store.backends.platforms.writes import Cancellation
from deskhand.sdk.backends import InDoubt, NotSent
from tests.packs.store.backends.woocommerce.orders import Line, Refund
from tests.packs.store.backends.woocommerce.support import ANN, LAMP, MUGS, answer_with, stored
from tests.packs.store.backends.woocommerce.wordpress import WpError, html, invalid

ALL = [Decimal("77.36")]


@pytest.fixture
def number(shop):
    return shop.add_order(ANN, [MUGS, LAMP], "pending", shipping="5.00")


async def cancellation_of(woo, number):
    order = await woo.order(number)
    return await stored(woo, Cancellation(order=order, amount=order.paid - order.refunded))


def is_put(request):
    return request.method == "PUT"


async def test_what_is_left_of_a_payment_is_refunded_and_the_order_cancelled(shop, woo, number):
    shop.refund_by_hand(number, {"MUG": 1})
    await woo.send(await cancellation_of(woo, number))

    refund = shop.order(number).refunds[-1]
    assert shop.is_cancelled(number)
    assert shop.paid_back(number) == [Decimal("9.72"), Decimal("67.64")]
    assert [(line.quantity, line.total) for line in refund.lines] == [(-2, -18), (-1, -40), (0, -5)]
    assert refund.restocked


@pytest.mark.parametrize(
    ("back", "booked"), [("fee", [-27, -40, -5]), ("shipping", [-27, -40, -4])]
)
async def test_a_charge_that_staff_have_refunded_is_not_booked_again(
    shop, woo, number, back, booked
):
    order = shop.order(number)
    order.fee_lines.append(Line(shop.next_id(), Decimal(4)))
    [line] = order.fee_lines if back == "fee" else order.shipping_lines
    lines = [Line(line.id, -line.total, -line.tax, quantity=0)]
    order.refunds.append(Refund(shop.next_id(), line.total + line.tax, lines=lines))
    await woo.send(await cancellation_of(woo, number))
    assert [line.total for line in order.refunds[-1].lines if line.total] == booked


async def test_an_unpaid_order_is_only_cancelled(shop, woo):
    number = shop.add_order(ANN, [MUGS], "pending", gateway="cod", is_paid=False)
    request = await cancellation_of(woo, number)
    assert not await woo.follow_up(request)
    await woo.send(request)
    assert await woo.follow_up(request)
    assert (shop.is_cancelled(number), shop.order(number).refunds) == (True, [])


async def test_following_up_cancels_an_order_that_was_only_refunded(shop, woo, number):
    request = await cancellation_of(woo, number)
    shop.replies_to_lose = 1
    with pytest.raises(Unavailable):
        await woo.send(request)
    assert not shop.is_cancelled(number)

    assert await woo.follow_up(request)
    assert (shop.is_cancelled(number), shop.paid_back(number)) == (True, ALL)


async def test_following_up_a_lost_request_neither_pays_nor_cancels(shop, woo, number):
    request = await cancellation_of(woo, number)
    assert not await woo.follow_up(request)
    assert shop.calls.keys() == {"GET"}


async def test_an_order_that_staff_cancelled_without_paying_is_not_told_as_done(shop, woo, number):
    request = await cancellation_of(woo, number)
    shop.order(number).status = "cancelled"
    assert not await woo.follow_up(request)


@pytest.mark.parametrize(
    ("response", "error"),
    [
        (lambda: html(403, "Blocked"), Unavailable),
        (WpError(401, "woocommerce_rest_authentication_error", "Revoked.").response, Unavailable),
        (invalid("status").response, InDoubt),
    ],
)
async def test_once_money_has_moved_no_failure_says_that_nothing_happened(
    shop, woo, number, response, error
):
    request = await cancellation_of(woo, number)
    answer_with(shop, response, is_put)
    for call in (woo.send, woo.follow_up):
        with pytest.raises(error) as failure:
            await call(request)
        assert not isinstance(failure.value, NotSent)
    assert shop.paid_back(number) == ALL


async def test_an_order_is_not_cancelled_if_its_refund_fails(shop, woo, number):
    shop.gateway_fault = "declines"
    with pytest.raises(InDoubt):
        await woo.send(await cancellation_of(woo, number))
    assert not shop.is_cancelled(number)


async def test_an_order_that_has_just_left_is_not_cancelled(shop, woo, number):
    request = await cancellation_of(woo, number)
    shop.order(number).status = "completed"
    with pytest.raises(NotSent, match="completed"):
        await woo.send(request)
    assert shop.calls.keys() == {"GET"}


async def test_an_order_that_leaves_while_it_is_refunded_goes_to_a_person(shop, woo, number):
    async def complete():
        shop.order(number).completed_at = datetime.now(UTC)

    shop.at_gateway = complete
    with pytest.raises(InDoubt, match="sent"):
        await woo.send(await cancellation_of(woo, number))
    assert not shop.is_cancelled(number)


async def test_a_custom_status_after_the_refund_is_not_overwritten(shop, woo, number):
    request = await cancellation_of(woo, number)
    request["refund"]["amount"] = "1.00"  # so that WooCommerce does not make it `refunded`

    async def dispatch():
        shop.order(number).status = "dispatched"

    shop.at_gateway = dispatch
    with pytest.raises(InDoubt, match="sent"):
        await woo.send(request)
    assert not shop.is_cancelled(number)


async def test_an_order_that_has_just_been_paid_is_not_cancelled_for_nothing(shop, woo):
    number = shop.add_order(ANN, [MUGS], "on-hold", is_paid=False)
    request = await cancellation_of(woo, number)
    shop.order(number).paid_at = datetime.now(UTC)
    with pytest.raises(NotSent, match="paid"):
        await woo.send(request)
    shop.order(number).status = "cancelled"
    with pytest.raises(InDoubt, match="paid meanwhile"):
        await woo.follow_up(request)


@pytest.mark.parametrize(("status", "gateway"), [("packed", "stripe"), ("pending", "cod")])
async def test_staff_cancel_an_order_in_a_status_of_their_own_or_paid_in_cash(
    shop, woo, status, gateway
):
    assert await cancellation_of(woo, shop.add_order(ANN, [MUGS], status, gateway=gateway)) is None
