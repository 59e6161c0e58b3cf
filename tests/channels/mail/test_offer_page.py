import re
from datetime import UTC, datetime, timedelta

import jwt
import pytest

from deskhand.channels.mail.links import link_to_offers
from deskhand.db import mails
from tests.channels.mail.conftest import PUBLIC_URL
from tests.support.channels import all_sent
from tests.support.smtp import text_of
from tests.web.support import served


@pytest.fixture(scope="module")
async def api(desk):
    async with served(desk.shop.client) as api:
        yield api


def link_in(mail, api):
    return re.search(rf"{PUBLIC_URL}\S+", text_of(mail))[0].replace(PUBLIC_URL, api.url)


async def test_opening_the_link_shows_the_offer_and_confirms_nothing(desk, api):
    offer, action = await desk.offer()
    last = (await desk.last_message()).request_id
    page = await api.http.get(f"{link_in(offer, api)}?button=0")
    assert "<strong>Please confirm</strong> a refund" in page.text
    assert re.findall(r'formaction="(.*?)">(\w+)', page.text) == [
        ("?button=0", "Confirm"),
        ("?button=1", "Decline"),
    ]
    assert "frame-ancestors 'none'" in page.headers["Content-Security-Policy"]
    assert (await desk.last_message()).request_id == last
    assert await desk.state_of(action) == "needs_confirmation"


@pytest.mark.parametrize(("button", "state"), [(0, "awaiting_approval"), (1, "declined")])
async def test_the_first_press_counts_and_its_outcome_comes_by_mail(desk, api, button, state):
    offer, action = await desk.offer()
    before = len(desk.smtp.mails)
    counted = await mails.count_in_a_day(desk.shop.db, "c1003@example.com", True)
    for pressed in (button, button, 1 - button, 7):
        page = await api.http.post(f"{link_in(offer, api)}?button={pressed}", follow_redirects=True)
        assert "We have your answer" in page.text
    await all_sent(desk.shop.db)
    assert await mails.count_in_a_day(desk.shop.db, "c1003@example.com", True) == counted > 0
    assert (await desk.state_of(action), len(desk.smtp.mails)) == (state, before + 1)


async def test_a_forged_or_expired_link_shows_and_does_nothing(desk, api):
    offer, action = await desk.offer()
    start, _, token = link_in(offer, api).rpartition("/")
    claims = jwt.decode(token, options={"verify_signature": False})
    old = await link_to_offers(desk.shop.client, claims["sub"], datetime.now(UTC) - timedelta(2))
    for bad in (jwt.encode(claims, "k" * 32), old.rpartition("/")[2], api.token("c1003"), "x"):
        for method in ("GET", "POST"):
            page = await api.http.request(method, f"{start}/{bad}?button=0")
            assert (page.status_code, "refund" in page.text) == (404, False)
    assert await desk.state_of(action) == "needs_confirmation"
