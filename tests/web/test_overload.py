"""With no worker, messages pile up."""

import worker
from tests.support.shop import refund
from tests.web.support import served


async def test_a_full_backlog_refuses_new_messages_and_loses_none(servers):
    async with servers.shop(with_worker=False, max_backlog=2) as shop, served(shop.client) as api:
        async with worker.running(shop.client):
            await shop.ask([refund("88231")])
        customer, with_an_offer = api.customer("c1002"), api.customer("c1001")
        for number in "12":
            await customer.say(number, "hello", status=202, wait=0, request_id=number)

        body = {"text": "hello", "request_id": "3"}
        refused = await customer.call("POST", "/api/conversations/3/messages", body)
        assert (refused.status_code, refused.headers["retry-after"]) == (503, "10")
        assert list(refused.json()) == ["error"]
        await customer.get("/api/requests/3", status=404)

        await customer.say("1", "hello", status=202, wait=0, request_id="1")
        await with_an_offer.say("offer", "hello", status=202, wait=0, request_id="4")
        await api.staff().say("staff", "hello", status=202, wait=0, request_id="5")
        await api.staff().get("/api/approvals")

        async with worker.running(shop.client):
            for request_id in "1245":
                await shop.client.reply_to(request_id)
            await customer.say("3", **body)
