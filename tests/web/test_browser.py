"""The pages in a real Chromium."""

import re
from dataclasses import replace

import pytest
from playwright.async_api import expect

from deskhand.db import outbox
from deskhand.db.ratings import is_asked
from deskhand.runtime.attachments import Upload
from tests.connectors.conftest import keyless, written
from tests.support import eventually
from tests.support.shop import refund
from tests.support.uploads import PDF, PHOTO, send_files
from tests.web.browsing import PHONE, fits, opened, row, write
from tests.web.support import Caller, new_id

pytestmark = pytest.mark.slow

MARKUP = "<img src=x onerror=alert(1)> **bold** [link](https://else.example)"


async def test_a_customer_confirms_a_refund_a_supervisor_approves_and_the_customer_sees_it(
    api, web_shop, visit, new_order
):
    chat = await visit(f"/chat#token={api.token('c1003')}&conversation={new_id()}")
    await write(chat, f"I'd like a refund for order {new_order}, I changed my mind")
    await chat.get_by_role("button", name="Confirm", exact=True).press("Enter")
    await expect(chat.get_by_role("log")).to_contain_text("waiting for a supervisor")
    await expect(chat.get_by_role("button", name="Decline")).to_have_count(0)
    assert "token" not in chat.url

    inbox = await visit(f"/inbox#token={api.token('supervisor', 'staff')}")
    card = await opened(inbox, "approval", f"order {new_order}")
    await card.get_by_text("Evidence").click()
    for words in ("¥1,399.00", "I changed my mind", "above_limit", "Delivery time"):
        await expect(card).to_contain_text(words)
    link = await card.get_by_role("link", name="See the run").get_attribute("href")
    await card.get_by_label("Note").fill("Checked the photos")
    await card.get_by_role("button", name="Approve").click()
    await expect(card.get_by_role("status")).to_contain_text("Approved by supervisor")

    await expect(chat.get_by_role("log")).to_contain_text("¥1399 has been sent back")
    assert (new_order, "1399.00") in await web_shop.ledger()
    await chat.reload()
    await expect(chat.locator(".by-shop")).to_have_count(3)
    await expect(chat.locator(".offer")).to_have_text("Done")

    await inbox.goto(f"{api.url}/{link}")
    for words in (
        "apply_refund",
        "rules recognised",
        "Approved by supervisor · Checked the photos",
        "Tokens",
        "Cost",
    ):
        await expect(inbox.locator(".detail")).to_contain_text(words)
    await expect(inbox.get_by_role("link", name="Open in Temporal")).to_have_attribute(
        "href", re.compile("/workflows/request-")
    )


async def test_in_chinese_on_a_phone_with_a_hand_over_and_text_that_stays_text(api, visit):
    customer, phone = new_id(), {"locale": "zh-CN", "viewport": PHONE}
    chat = await visit(f"/chat#token={api.token(customer)}", **phone)
    await write(chat, "对比一下 AirX 和 BandPro")
    await expect(chat.get_by_role("cell", name="¥399")).to_be_visible()
    await expect(chat.get_by_text("商品目录").first).to_be_hidden()
    await chat.get_by_text("信息来源").click()
    await expect(chat.get_by_text("商品目录").first).to_be_visible()
    await chat.locator("textarea").focus()
    await write(chat, "转人工")
    await write(chat, MARKUP)

    staff = await visit(f"/inbox#token={api.token('主管', 'staff')}", **phone)
    card = await opened(staff, "handover", customer)
    await expect(card).to_contain_text(MARKUP)
    await card.get_by_label("回复顾客").fill(MARKUP)
    await card.get_by_role("button", name="发送").click()
    await expect(chat.get_by_role("log").get_by_text(MARKUP)).to_have_count(2)
    assert await fits(staff)
    await card.get_by_role("button", name="交还").click()
    await expect(chat.get_by_role("log")).to_contain_text("已转回智能客服")

    await staff.get_by_role("link", name="对话记录", exact=True).click()
    await staff.get_by_role("button", name=customer).click()
    await expect(staff.locator(".detail")).to_contain_text(MARKUP)
    await staff.get_by_role("button", name="English").click()
    await staff.get_by_role("button", name="Show the run").first.click()
    await expect(staff.get_by_role("heading", name="Timeline")).to_be_visible()
    for page in (chat, staff):
        await expect(page.locator("main img")).to_have_count(0)
        assert await fits(page)


async def test_choices_are_buttons_under_the_shops_name_until_a_later_reply(
    open_shop, serve, visit, tmp_path
):
    (tmp_path / "shop.toml").write_text('name = "Harbour <b>Cycles"\nguidance = "Secret"')
    api = await serve((await open_shop(shop=tmp_path / "shop.toml")).client)
    assert "Secret" not in str(await api.customer().get("/api/shop"))
    chat = await visit(f"/chat#token={api.token()}", api=api, viewport=PHONE)
    await expect(chat.get_by_role("banner")).to_contain_text("Harbour <b>Cycles")
    await write(chat, "Where is my order?")
    choice = chat.get_by_role("group", name="Choose an answer").get_by_role("button", name="88234")
    await expect(choice).to_be_enabled()
    await expect(chat.locator(".by-shop").get_by_text("88234")).to_have_count(1)
    assert await fits(chat)

    await choice.press("Enter")
    await expect(chat.locator(".by-customer").last).to_contain_text("88234")
    await expect(choice).to_be_disabled()
    await expect(chat.locator("textarea")).to_be_focused()


async def test_an_offers_buttons_follow_it_and_a_claim_is_reported_in_the_inbox(
    open_shop, serve, visit
):
    shop, talk = await open_shop(), new_id()
    api = await serve(shop.client)
    chat = await visit(f"/chat#token={api.token()}&conversation={talk}", api=api)
    confirm = chat.get_by_role("button", name="Confirm", exact=True)
    last_confirm = chat.locator(".by-shop").last.get_by_role("button", name="Confirm", exact=True)

    def step(tool, **args):
        return shop.ask([{"id": "only", "tool": tool, "args": args}], conversation=talk)

    for number in (12, 21):
        await step("change_address", order_id="88235", address=f"{number} Baker Street, London")
    await expect(chat.locator(".offer").first).to_have_text("Replaced")
    await write(chat, "Where is order 88234?")
    await expect(chat.locator(".by-shop").last).to_contain_text("SF8823400004")
    await expect(confirm).to_have_count(1)
    await last_confirm.click()
    await expect(chat.locator(".by-shop").last).to_contain_text(re.compile("Done.*21 Baker"))
    await expect(confirm).to_have_count(0)

    await step("file_claim", order_id="88232", kind="not_received", details="Nothing came")
    inbox = await visit(f"/inbox#token={api.token('ann', 'staff')}&language=zh", api=api)
    card = await opened(inbox, "claim", "88232")
    for words in ("顾客申诉", "c1001", "Nothing came"):
        await expect(card).to_contain_text(words)
    await card.get_by_role("button", name="已解决").click()
    await expect(chat.get_by_role("log")).to_contain_text("have resolved it")


async def test_goods_are_received_in_part_a_task_is_done_and_a_supervisor_pays_at_once(
    open_shop, serve, visit, tmp_path
):
    (tmp_path / "policy.toml").write_text('[writes]\ncarried_out_by = "staff"')
    shop = await open_shop(policy=tmp_path / "policy.toml")
    both, kept = [await shop.ask([refund(order)], yes=True) for order in ("88237", "88231")]
    api = await serve(shop.client)
    inbox = await visit(f"/inbox#token={api.token('ann', 'staff')}", api)

    card = await opened(inbox, "approval", "88237")
    await card.get_by_role("button", name="Approve").click()
    await opened(inbox, "approval", "88231")
    await card.get_by_label("let the customer keep the goods").check()
    await card.get_by_role("button", name="Approve").click()
    await opened(inbox, "return", "88237")
    await expect(card).to_contain_text("R-")
    await card.get_by_label("BandPro").fill("0")
    await card.get_by_role("button", name="Received in part").click()

    for order, amount in (("88237", "¥599.00"), ("88231", "¥1,999.00")):
        await expect(row(inbox, "task", order)).to_contain_text(amount)
    assert await shop.ledger() == []
    await inbox.set_viewport_size(PHONE)
    for order, view in (("88237", both), ("88231", kept)):
        await inbox.get_by_role("button", name="← Inbox").click()
        await opened(inbox, "task", order)
        await card.get_by_role("button", name="Done").click()
        await shop.until(view, "done")
        assert await fits(inbox)
    assert await shop.ledger() == [("88237", "599.00"), ("88231", "1999.00")]


async def test_a_supervisor_settles_a_refund_whose_reply_was_lost(
    open_shop, serve, visit, running_system, tmp_path
):
    shop = await open_shop(connectors=written(tmp_path, keyless()))
    number, running_system.faults = running_system.order(), ["drop"]
    view = await shop.until(await shop.ask([refund(number)], yes=True), "unknown")
    api = await serve(shop.client)
    inbox = await visit(f"/inbox#token={api.token('supervisor', 'staff')}", api, viewport=PHONE)
    card = await opened(inbox, "unknown", number)
    await expect(card).to_contain_text("$61.08")
    assert await fits(inbox)
    await card.get_by_role("button", name="It was made").click()
    await expect(card.get_by_role("status")).to_contain_text("Recorded as made by supervisor")

    assert "$61.08 has been sent back" in (await shop.until(view, "done")).reply
    late = await api.staff().post(f"/api/actions/{view.actions[0].id}/settle", 409, was_made=False)
    assert "supervisor has settled it" in late["error"]
    assert running_system.paid(number) == [6108]


async def test_an_order_that_is_stopped_from_the_inbox_says_by_whom_and_is_not_done(
    api, web_shop, visit
):
    agent, staff = web_shop.client.registry["workshop"], api.staff("Ann Lee")
    car = await agent.pack.new_demo_record(agent.context(web_shop.db))
    asked = await staff.post(
        "/api/workorder/orchestrate", vehicle=car, diagnosis="Worn pads", repairs=["New front pads"]
    )
    chat = await visit(f"/chat#token={staff.token}&conversation={asked['conversation_id']}")
    await chat.get_by_role("button", name="Confirm", exact=True).click()

    inbox = await visit(f"/inbox#token={staff.token}")
    card = await opened(inbox, "repair", "front brake pads")
    inbox.once("dialog", lambda question: question.accept())
    await card.get_by_role("button", name="Stop the order").click()
    await expect(card.first).to_contain_text("Ann Lee stopped it")

    card = await opened(inbox, "handover", "Ann Lee")
    await expect(card.locator(".actions li").first).to_contain_text("Agreed")
    await expect(card.locator(".actions li").last).to_contain_text("Stopped by Ann Lee")


async def test_parallel_searches_are_shown_in_their_place_and_yen_are_not_yuan(api, visit):
    chat = await visit(f"/chat#token={api.token(new_id())}&pack=market", viewport=PHONE)
    await write(chat, "A titanium travel set")
    card = chat.locator(".listings .product").first
    await expect(card).to_contain_text("Landed, as an estimate")
    await expect(card.locator("dt")).to_have_count(
        5
    )  # three parts, its own price and the rate's date
    await chat.get_by_text("Sources", exact=True).click()
    await expect(chat.locator(".facts")).to_contain_text("JP¥3,900")
    names = await chat.locator(".progress .name").all_text_contents()
    assert [place for place, name in enumerate(names) if "Search" in name] == [1, 2, 3, 4, 5, 6]
    assert await fits(chat)


async def test_staff_are_told_of_disabled_webhooks_and_enable_them(api, web_shop, visit):
    await outbox.disable(web_shop.db, "a receiver")
    inbox = await visit(f"/inbox#token={api.token('supervisor', 'staff')}")
    card = inbox.locator(".verdict").filter(has_text="410 Gone")
    await card.get_by_role("button", name="Enable").click()
    await expect(card).to_have_count(0)
    assert await outbox.disabled_since(web_shop.db) is None


async def test_a_page_asks_for_a_token_that_will_do(api, visit):
    page = await visit(f"/runs#token={api.token()}")
    await expect(page.get_by_text("This page is for staff.")).to_be_visible()
    for seconds, words in ((-1, "has expired"), (600, "Choose a conversation")):
        await page.get_by_text("Sign in with a token").click()
        await page.get_by_label("Token").fill(api.token("supervisor", "staff", seconds))
        await page.keyboard.press("Enter")
        await expect(page.get_by_text(words)).to_be_visible()


async def test_the_api_reference_shows_the_routes_and_calls_one(visit):
    page = await visit("/docs")
    await expect(page.locator('[data-path="/api/approvals/{action_id}"]')).to_be_visible()
    await page.locator('[data-path="/healthz"]').click()
    await page.get_by_role("button", name="Try it out").click()
    await page.get_by_role("button", name="Execute").click()
    await expect(page.locator(".live-responses-table")).to_contain_text('"ok"')


async def test_staff_see_files_as_they_come_and_the_rating_that_follows(
    api, web_shop, visit, new_order
):
    store, talk = replace(web_shop, pack="store"), new_id()
    here = {"customer": "c1003", "conversation": talk, "takes_rating": True}
    claim = {"order_id": new_order, "kind": "not_received", "details": "an empty box"}
    filed = await store.ask([{"id": "claim", "tool": "file_claim", "args": claim}], **here)
    inbox = await visit(f"/inbox#token={api.token('supervisor', 'staff')}")
    card = await opened(inbox, "claim", new_order)
    await expect(card).to_contain_text("an empty box")

    await send_files(store, PHOTO, Upload("<b>bill", PDF.content), **here)
    photo = card.get_by_role("img", name="dent.jpg").first
    await photo.scroll_into_view_if_needed()
    await expect(photo).to_have_js_property("naturalWidth", 48)
    async with inbox.expect_download() as saving:
        await card.get_by_role("button", name="Download <b>bill.pdf").first.click()
    assert (await (await saving.value).path()).read_bytes() == PDF.content

    await store.ask("I want to talk to a person", **here)
    await inbox.get_by_role("log").get_by_role("img", name="dent.jpg").scroll_into_view_if_needed()
    await api.staff().post(f"/api/handoffs/{talk}/give-back", 204)
    claim_id = filed.actions[0].id
    await api.staff().post(f"/api/work/{claim_id}/report", outcome="resolved")
    await eventually(lambda: is_asked(store.db, talk))
    rated = await store.ask("5", **here)
    runs = await visit(f"/runs#token={api.token('supervisor', 'staff')}&request={rated.request_id}")
    await expect(runs.locator(".detail")).to_contain_text("Rated 5 of 5")


async def test_a_visitor_is_told_when_a_limit_is_their_networks(open_shop, serve, visit):
    shop = await open_shop(with_worker=False, visitor_messages_per_day=1)
    api = await serve(shop.client)
    *others, token = [(await Caller(api, None).post("/api/visitors"))["token"] for _ in range(6)]
    for other in others:
        await Caller(api, other).say(new_id(), "Hello", 202, wait=0)
    chat = await visit(f"/chat#token={token}", api)
    await write(chat, "Hello")
    await expect(chat.get_by_role("alert")).to_contain_text("everybody on your network")
