"""The inbox in a real Chromium."""

from datetime import timedelta

from playwright.async_api import expect

from deskhand.db import actions
from tests.connectors.conftest import keyless, written
from tests.support import eventually
from tests.support.shop import refund
from tests.web.browsing import opened, row
from tests.web.test_queue import copies_of


async def test_two_supervisors_on_one_queue_and_nothing_moves_under_either(open_shop, serve, visit):
    shop = await open_shop()
    api = await serve(shop.client)
    top = await shop.ask([refund("88231")], yes=True)
    below = await shop.ask([refund("77001")], customer="c1002", yes=True)
    ann, bo = [
        await visit(f"/inbox#token={api.token(name, 'staff')}", api) for name in ("Ann", "Bo")
    ]
    await expect(ann.get_by_role("button", name="Approve")).to_have_count(0)

    anns = await opened(ann, "approval", "88231")
    await expect(anns).to_contain_text("How the amount was reached")
    await ann.keyboard.press("h")
    await expect(row(bo, "approval", "88231")).to_contain_text("Ann")
    await expect(bo.get_by_role("img", name="Unread")).to_have_count(2)
    await anns.get_by_label("Note").fill("half a thought")
    parts = [anns.get_by_role("button", name="Approve"), row(ann, "approval", "77001")]
    places = [await part.bounding_box() for part in parts]

    bos = await opened(bo, "approval", "88231")
    await expect(bos.get_by_role("button", name="Take from Ann")).to_be_visible()
    await bo.keyboard.press("r")
    await bo.keyboard.type("Used, and a jack is bent")
    for key in ("Escape", "x", "Enter"):
        await bo.keyboard.press(key)
    await expect(row(ann, "approval", "88231")).to_contain_text("Rejected by Bo")
    await expect(anns.get_by_role("status")).to_contain_text("Used, and a jack is bent")
    assert [await part.bounding_box() for part in parts] == places
    await parts[0].click(force=True)
    await expect(anns.get_by_label("Note")).to_have_value("half a thought")
    await shop.until(top, "rejected")
    assert await shop.ledger() == []

    await ann.keyboard.press("Escape")
    await ann.keyboard.press("j")
    await expect(anns.get_by_role("heading", level=2)).to_contain_text("77001")
    await ann.keyboard.press("a")
    await expect(anns.get_by_role("button", name="Approve")).to_be_focused()
    await ann.keyboard.press("Enter")
    assert (await shop.until(below, "done")).actions[0].decision.by == "Ann"
    assert await shop.ledger() == [("77001", "1999.00")]

    again = (await shop.ask([refund("88231")], yes=True)).actions[0]
    await bo.locator(f'[data-item="approval:{again.id}"]').click()
    await expect(bos.locator(".problem")).to_contain_text("Used, and a jack is bent")


async def test_207_approvals_are_counted_and_a_decision_leaves_the_list_where_it_was(
    open_shop, serve, visit
):
    shop = await open_shop()
    api = await serve(shop.client)
    await copies_of(shop, await shop.ask([refund("88231")], yes=True), 206)
    inbox = await visit(f"/inbox#token={api.token('Ann', 'staff')}", api)
    await expect(inbox).to_have_title("(207) Inbox · Deskhand")
    await inbox.get_by_role("button", name="Next page").click()
    await expect(inbox.get_by_text("51–100 of 207")).to_be_visible()

    fortieth = inbox.locator("li[data-item]").nth(39)
    await fortieth.click()
    place = await fortieth.bounding_box()
    await inbox.get_by_role("article").get_by_role("button", name="Reject").click()
    await expect(fortieth).to_contain_text("Rejected by Ann")
    await expect(inbox.get_by_text("51–100 of 206")).to_be_visible()
    assert await fortieth.bounding_box() == place

    await inbox.keyboard.press("/")
    await inbox.keyboard.type("w0199")
    await expect(inbox.locator("li[data-item]")).to_have_count(1)


async def test_a_reply_is_kept_while_it_is_typed_and_arrives_once(open_shop, serve, visit):
    shop = await open_shop()
    api = await serve(shop.client)
    await shop.ask("I want a person", conversation="talk")
    inbox = await visit(f"/inbox#token={api.token('Sam', 'staff', staff_role='agent')}", api)
    pane = await opened(inbox, "handover", "I want a person")
    box = pane.get_by_label("Reply to the customer")
    await box.fill("Hello.")
    await shop.ask("Are you there?", conversation="talk")
    await expect(pane.get_by_role("log")).to_contain_text("Are you there?")
    await inbox.reload()
    await expect(box).to_have_value("Hello.")

    async def lose_the_response(route):
        await route.fetch()
        await box.press("End")
        await inbox.keyboard.type(" One moment.")
        await route.abort()

    await inbox.route("**/reply", lose_the_response, times=1)
    await box.press("Enter")
    await expect(pane.get_by_role("alert")).to_contain_text("no connection")
    await expect(box).to_have_value("Hello. One moment.")
    await box.press("Enter")
    await expect(box).to_have_value("")
    lines = (await api.staff().get("/api/handoffs/talk"))["transcript"]
    assert [line["text"] for line in lines if line["speaker"] == "Sam"] == ["Hello.", "One moment."]
    await expect(row(inbox, "handover", "Are you there?")).to_contain_text("Sam")


async def test_a_write_that_the_backend_keeps_turning_away_is_in_the_inbox_until_it_is_made(
    open_shop, serve, visit, running_system, tmp_path
):
    shop = await open_shop(connectors=written(tmp_path, keyless()))
    api, number = await serve(shop.client), running_system.order()
    running_system.faults = [401] * 1000
    await shop.send([refund(number)], yes=True)
    await eventually(lambda: len(running_system.faults) < 1000)
    assert (await api.staff("Sam").get("/api/queue"))["items"] == []

    [action] = await actions.of_customer(shop.db, "c1001")
    await actions.change(
        shop.db, action.id, lambda one, now: one.changed(since=now - timedelta(minutes=3))
    )
    inbox = await visit(f"/inbox#token={api.token('Sam', 'staff')}", api)
    item = await opened(inbox, "held", number)
    await expect(item).to_contain_text("Do not make it by hand")

    running_system.faults = []
    await expect(item.get_by_role("status")).to_contain_text("Done")
    assert running_system.paid(number) == [6108]
