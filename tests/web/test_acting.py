"""Staff acting for a customer, in a real Chromium."""

from playwright.async_api import expect

from tests.support.shop import refund
from tests.web.browsing import PHONE, fits, opened, write

REASON = "Third late parcel this month"


async def test_a_goodwill_refund_in_a_hand_over(open_shop, serve, visit):
    shop = await open_shop()
    api = await serve(shop.client)
    chat = await visit(f"/chat#token={api.token()}&conversation=late", api)
    await write(chat, "I want to talk to a person")
    inbox = await visit(f"/inbox#token={api.token('Ann', 'staff', staff_role='agent')}", api)
    await opened(inbox, "handover", "Demo Customer")

    await (
        inbox.get_by_role("region", name="Order 88232")
        .get_by_role("button", name="Goodwill")
        .click()
    )
    form = inbox.get_by_role("dialog")
    await form.get_by_label("Amount").fill("700")
    await expect(form).to_contain_text("¥401 more than is left of the ¥299")
    await expect(form.get_by_role("button", name="Ask a supervisor")).to_be_enabled()
    await form.get_by_label("Amount").clear()
    await form.get_by_label("Amount").press_sequentially("30,00")
    await form.get_by_label("Reason").fill(REASON)
    await expect(form).to_contain_text("Within policy")

    async def lose_the_response(route):
        await route.fetch()
        await route.abort()

    await inbox.route("**/api/acts?*", lose_the_response, times=1)
    await form.get_by_role("button", name="Go ahead").click()
    await expect(form.get_by_role("alert")).to_be_visible()
    await form.get_by_role("button", name="Go ahead").dblclick()
    await expect(form.get_by_role("status")).to_contain_text("Done")
    assert await shop.ledger() == [("88232", "30.00")]

    await expect(chat.get_by_role("log")).to_contain_text("Done: a goodwill refund of ¥30")
    await expect(chat.locator(".by-customer")).to_have_count(1)
    events = await api.customer().events_until("late", "reply", status="answered")
    assert REASON not in str(events)
    await form.get_by_role("button", name="Finish").click()
    await expect(inbox.get_by_role("region", name="Requests")).to_contain_text(REASON)
    await expect(inbox.get_by_role("log")).to_contain_text("Done: a goodwill refund of ¥30")
    await inbox.get_by_role("button", name="Give back").click()
    await expect(inbox.get_by_role("article").get_by_role("status")).to_contain_text("Given back")


async def test_a_rejection_is_beside_the_next_request_and_only_a_supervisor_overturns_it(
    open_shop, serve, visit
):
    shop = await open_shop()
    api = await serve(shop.client)
    damaged = await shop.ask([refund("88232", reason="damaged_by_customer")], yes=True)
    await shop.decide(damaged, approve=False, by="Bo", note="They dropped it in the bath")

    token = api.token("Ann", "staff", staff_role="agent")
    page = await visit(f"/customers#token={token}", api, viewport=PHONE)
    await page.get_by_label("Find a customer").fill("88232")
    await page.get_by_role("button", name="Demo Customer").click()
    await (
        page.get_by_role("region", name="Order 88232").get_by_role("button", name="Refund").click()
    )
    form = page.get_by_role("dialog")
    await form.get_by_label("What the customer says").select_option("faulty")
    await form.get_by_label("Reason").fill(REASON)
    conditions = form.get_by_role("figure", name="“you” is the customer")
    await expect(conditions).to_contain_text("on the basis that the item is faulty")
    await form.get_by_role("button", name="Ask a supervisor").click()
    await expect(form.get_by_role("status")).to_contain_text("waits for a supervisor")
    assert await fits(page)
    [waiting] = await shop.staff.queue()
    await api.staff("Ann", "agent").post(f"/api/approvals/{waiting.id}", 403, approve=True)

    await page.goto(f"{api.url}/inbox#token={api.token('Cy', 'staff')}")
    item = await opened(page, "approval", "88232")
    for words in ("Asked for by Ann", REASON, "An earlier request on this order was rejected"):
        await expect(item).to_contain_text(words)
    for words in ("Rejected by Bo", "dropped it in the bath", "Damage caused after delivery"):
        await expect(page.get_by_role("region", name="Also on this order")).to_contain_text(words)
    assert await shop.ledger() == []
