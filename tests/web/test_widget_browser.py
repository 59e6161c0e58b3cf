"""The widget and the framed chat, on another site's pages, in a real Chromium."""

import re
from dataclasses import dataclass

import pytest
from playwright.async_api import expect

from tests.support import eventually
from tests.support.shop import Shop
from tests.support.smtp import SmtpServer
from tests.support.uploads import FILES
from tests.support.visitors import code_mailed, end_sign_in
from tests.web.browsing import PHONE, fits, write
from tests.web.storefront import NO_STORAGE, NO_THIRD_PARTY_STORAGE, Storefront
from tests.web.support import Api, new_id, served

pytestmark = pytest.mark.slow

NAME = "Harbour <b>Audio"


@dataclass
class World:
    shop: Shop
    api: Api
    site: Storefront
    smtp: SmtpServer

    async def messages(self, text):
        return await self.shop.db.fetchval(
            "SELECT count(*) FROM deskhand.events WHERE key = 'received' AND event->>'text' = $1",
            text,
        )


@pytest.fixture(scope="module")
async def world(servers, tmp_path_factory):
    file = tmp_path_factory.mktemp("widget") / "shop.toml"
    file.write_text(f'name = "{NAME}"\ncolour = "#ffd400"')
    site = await Storefront().start()
    options = {"shop": file, "http_origins": site.origin, "http_messages_per_minute": 1000}
    async with (
        SmtpServer() as smtp,
        servers.shop(policy=None, timezone="Asia/Shanghai", **options, **smtp.settings) as shop,
        served(shop.client) as api,
    ):
        site.deskhand = api.url
        yield World(shop, api, site, smtp)
    await site.stop()


@pytest.fixture
async def browse(browser, world):
    """Opens the shop's site. Nothing may raise, break a content policy or call a third site."""
    contexts, faults = [], []
    world.site.token = None

    def check(request):
        ours = request.url.removeprefix("blob:").startswith((world.api.url, world.site.origin))
        if not ours or "eyJ" in request.url.partition("#")[0]:
            faults.append(request.url)

    async def open_page(storage=NO_THIRD_PARTY_STORAGE, **options):
        contexts.append(await browser.new_context(**{"locale": "en-GB", **options}))
        await contexts[-1].add_init_script(storage)
        page = await contexts[-1].new_page()
        page.calls = []
        page.on("pageerror", faults.append)
        page.on("console", lambda line: "Security Policy" in line.text and faults.append(line.text))
        page.on("request", check)
        page.on("request", lambda call: world.api.url in call.url and page.calls.append(call.url))
        await page.goto(world.site.origin)
        return page, page.frame_locator("iframe")

    yield open_page
    for context in contexts:
        await context.close()
    assert faults == []


def launcher(page):
    return page.get_by_role("button", name=re.compile("(Open|Close) the chat"))


def last_reply(chat):
    return chat.locator(".by-shop").last


async def test_a_visitor_asks_looks_an_order_up_signs_in_returns_an_item_and_sees_the_outcome(
    world, browse
):
    world.site.add_widget()
    page, chat = await browse()
    await expect(launcher(page)).to_have_css("background-color", "rgb(255, 212, 0)")
    await expect(page.get_by_label("Search")).to_be_focused()
    assert page.calls == [f"{world.api.url}/widget.js"]

    await page.keyboard.press("Tab")
    await page.keyboard.press("Tab")
    await page.keyboard.press("Enter")
    await expect(page.get_by_role("dialog", name=NAME)).to_be_visible()
    await expect(chat.get_by_role("heading", name=NAME)).to_have_css("color", "rgb(0, 0, 0)")
    await expect(chat.get_by_role("banner")).to_contain_text("Automated assistant")
    assert not [call for call in page.calls if re.search("/api/(visitors|conversations)", call)]

    await write(chat, "Compare AirX and BandPro")
    cards = chat.get_by_role("list", name="Products").get_by_role("listitem")
    await expect(cards).to_have_text([re.compile("AirX.*¥399.*In stock"), re.compile("BandPro")])
    await expect(last_reply(chat).locator(".byline")).to_be_in_viewport()  # a long reply's start
    await expect(chat.get_by_role("log")).to_have_attribute("aria-live", "polite")
    await write(chat, "Where is my order?")
    await expect(last_reply(chat)).to_contain_text("email address")
    await write(chat, "88234 c1001@example.com")
    await expect(last_reply(chat)).to_contain_text("SF8823400004")

    # The next page has the conversation and the draft, and keeps its own focus.
    await page.keyboard.insert_text("Refund order 88232, it is broken")
    await page.get_by_role("link", name="Cart").click()
    await expect(page).to_have_url(re.compile("/cart"))
    await expect(last_reply(chat)).to_contain_text("SF8823400004")
    await expect(page.get_by_label("Search")).to_be_focused()
    await chat.get_by_role("button", name="Send", exact=True).click()
    code = await code_mailed(world.smtp, "c1001@example.com")
    await expect(last_reply(chat)).to_contain_text("six-digit code")
    await chat.get_by_role("textbox").fill(code)
    await chat.get_by_role("textbox").press("Enter")
    await chat.get_by_role("button", name="Confirm", exact=True).click()
    await expect(last_reply(chat)).to_contain_text("R-")
    await expect(chat.get_by_role("log")).not_to_contain_text(code)

    await chat.locator("[type=file]").set_input_files(FILES / "dent.jpg")
    await write(chat, "")
    await expect(last_reply(chat)).to_contain_text("saved your file")
    await expect(chat.get_by_role("img", name="dent.jpg")).to_have_js_property("naturalWidth", 48)
    await page.keyboard.press("Escape")
    await expect(launcher(page)).to_be_focused()
    await expect(page.get_by_role("dialog")).to_be_hidden()

    # The parcel comes while they are away. A later page marks the news, and opens no stream.
    await page.goto("about:blank")
    staff = world.api.staff()
    (action,) = await staff.get("/api/work")
    await staff.post(f"/api/work/{action['id']}/report", outcome="received")
    await world.shop.until(await world.shop.client.view(action["request_id"]), "done")
    page.calls.clear()
    await page.goto(world.site.origin)
    await expect(launcher(page)).to_have_accessible_name("Open the chat. New messages: 1")
    assert not [call for call in page.calls if "/events" in call]
    await launcher(page).click()
    await expect(last_reply(chat)).to_contain_text("has been sent back")
    assert [order for order, _ in await world.shop.ledger()] == ["88232"]

    await chat.get_by_role("button", name="5: Excellent").click()
    await expect(chat.get_by_role("button", name="5: Excellent", pressed=True)).to_be_disabled()
    await expect(last_reply(chat)).to_contain_text("Thank you for your rating")

    await end_sign_in(world.shop, action["conversation_id"])
    await page.reload()
    await expect(chat.get_by_role("alert")).to_contain_text("will come by email")
    await expect(chat.get_by_role("log")).to_be_empty()


async def test_on_a_phone_with_no_storage_a_draft_is_kept_and_a_person_is_one_tap_away(
    world, browse
):
    world.site.add_widget()
    page, chat = await browse(NO_STORAGE, viewport=PHONE, has_touch=True, reduced_motion="reduce")
    await launcher(page).tap()
    box = chat.get_by_role("textbox")
    await expect(chat.get_by_role("region")).to_be_focused()
    await expect(chat.get_by_role("region")).to_have_css("outline-width", "0px")
    await box.fill("Is AirX in stock?")
    assert await page.locator("iframe").bounding_box() == {"x": 0, "y": 0, **PHONE}

    # A send that fails, and then a file that is refused, leave the words where they were.
    await page.route("**/messages?*", lambda route: route.abort(), times=1)
    await box.press("Enter")
    await expect(chat.get_by_role("alert")).to_contain_text("no connection")
    notes = {"name": "notes.txt", "mimeType": "text/plain", "buffer": b"words"}
    await chat.locator("[type=file]").set_input_files(notes)
    await box.press("Enter")
    await expect(chat.get_by_role("alert")).to_contain_text("notes.txt: A file was not saved")
    await box.press("Enter")
    await expect(chat.get_by_role("list", name="Products")).to_contain_text("In stock")
    assert await world.messages("Is AirX in stock?") == 1
    assert await fits(page.frames[1])

    await chat.get_by_role("button", name="Talk to a person").tap()
    await expect(chat.get_by_role("banner")).to_contain_text("With our staff")
    await chat.get_by_role("button", name="Close the chat").tap()
    await expect(launcher(page)).to_be_focused()
    (handoff,) = await world.api.staff().get("/api/handoffs")
    path = f"/api/handoffs/{handoff['conversation_id']}"
    await world.api.staff("Ann").post(f"{path}/reply", 204, text="Hello, this is Ann.")
    await expect(page.get_by_role("status")).to_have_text("New messages: 1")
    await launcher(page).tap()
    await expect(last_reply(chat)).to_contain_text("Ann · staff")

    await chat.get_by_role("button", name="New conversation").tap()
    await chat.get_by_role("dialog").get_by_role("button", name="New conversation").tap()
    await expect(chat.get_by_role("log")).to_be_empty()


async def test_the_shops_sign_in_carries_a_conversation_on_is_renewed_and_ends(world, browse):
    api, site = world.api, world.site
    site.add_widget('data-token-url="/token"')
    page, chat = await browse()
    await launcher(page).click()
    await write(chat, "What is the warranty on order 88234?")
    await expect(last_reply(chat)).to_contain_text("email address")

    site.token = api.token("c1001")
    await page.reload()
    await expect(chat.get_by_role("log")).to_contain_text("You are signed in.")
    await expect(chat.locator(".by-shop")).to_have_count(2)
    assert site.token not in await page.evaluate("JSON.stringify(localStorage)")

    async def as_if_expired(route):
        expired = {"authorization": f"Bearer {api.token('c1001', seconds=-1)}"}
        await route.continue_(headers=route.request.headers | expired)

    box, site.token = chat.get_by_role("textbox"), api.token("c1001", seconds=900)
    await page.route("**/messages?*", as_if_expired, times=1)
    await box.focus()
    await write(chat, "Where is order 88234 now?")
    await expect(last_reply(chat)).to_contain_text("SF8823400004")

    # With no newer token, the conversation leaves the screen and the draft does not.
    await page.route("**/messages?*", as_if_expired, times=1)
    await write(chat, "And order 88235?")
    await expect(chat.get_by_role("alert")).to_contain_text("Your sign-in has expired")
    await expect(chat.get_by_role("log")).to_be_empty()
    site.add_widget(f'data-token="{api.token("c1001", seconds=1200)}" data-language="de"')
    await page.reload()
    await expect(last_reply(chat)).to_contain_text("SF8823400004")
    await expect(chat.get_by_label("Nachricht schreiben")).to_have_value("And order 88235?")

    await page.evaluate("delete document.querySelector('script').dataset.token")
    await expect(chat.get_by_role("log")).to_be_empty()


async def test_a_token_that_expired_before_the_page_loaded_is_said_to_have_expired(world, browse):
    world.site.add_widget(f'data-token="{world.api.token("c1002", seconds=-1)}"')
    page, chat = await browse()
    alert, box = chat.get_by_role("alert"), chat.get_by_role("textbox")

    async def after_the_stream(route):
        await expect(alert).to_contain_text("Your sign-in has expired")
        await route.continue_()

    # The stream and the message are both refused, and the later must not change the notice.
    await page.route("**/messages?*", after_the_stream, times=1)
    await launcher(page).click()
    await box.fill("Is BandPro in stock?")
    async with page.expect_request_finished(lambda call: "/messages?" in call.url):
        await box.press("Enter")
    await expect(chat.locator("[aria-busy=true]")).to_have_count(0)
    await expect(alert).to_contain_text("Your sign-in has expired")
    await expect(box).to_have_value("Is BandPro in stock?")

    await box.press("Enter")  # as a visitor now
    await expect(last_reply(chat)).to_contain_text("BandPro")


@pytest.fixture
async def framed(world, browse):
    """The chat page, in a frame far down the shop's page, with storage blocked."""

    async def open_page(token, **options):
        link = f"{world.api.url}/chat#token={token}&conversation={new_id()}"
        world.site.markup = f'<iframe id="chat" src="{link}"></iframe>'
        return await browse(NO_STORAGE, **options)

    return open_page


async def test_the_framed_chat_needs_no_storage_takes_no_focus_and_tells_the_time_by_one_clock(
    world, framed
):
    page, chat = await framed(world.api.token(), timezone_id="America/New_York")
    await expect(chat.get_by_role("heading", name="How can we help?")).to_be_visible()
    await expect(page.get_by_label("Search")).to_be_focused()
    assert await page.evaluate("scrollY") == 0

    await chat.get_by_role("textbox").click()
    await write(chat, "Where is the parcel of order 88234?")
    await chat.get_by_text("Sources", exact=True).click()
    await expect(last_reply(chat).locator("time")).to_contain_text("GMT+8")
    told = re.findall(r"\d\d:\d\d", await last_reply(chat).locator(".prose").inner_text())
    assert told
    for time in told:
        await expect(chat.locator(".facts")).to_contain_text(f"{time} GMT+8")


async def test_a_resend_arrives_once_and_an_expired_token_loses_no_draft(world, framed):
    page, chat = await framed(world.api.token("c1002", seconds=-1))
    box = chat.get_by_role("textbox")
    await box.fill("What do you sell?")
    await box.press("Enter")
    await expect(chat.get_by_role("alert")).to_contain_text("Please sign in on our site again")
    await expect(chat.get_by_label("Token")).to_have_count(0)

    # With the stream away too, nothing tells the page that its message has arrived.
    await page.route("**/events", lambda route: route.abort())
    link = f"{world.api.url}/chat#token={world.api.token('c1002')}&conversation={new_id()}"
    await page.locator("iframe").evaluate("(frame, link) => frame.src = link", link)
    await expect(chat.get_by_text("Reconnecting")).to_be_visible()

    async def lose_the_answer(route):
        await route.fetch()
        await route.abort()

    await page.route("**/messages?*", lose_the_answer, times=1)
    await box.press("Enter")
    await expect(chat.get_by_role("alert")).to_contain_text("no connection")
    await eventually(lambda: world.messages("What do you sell?"))

    async def type_meanwhile(route):
        await box.press("End")
        await page.keyboard.insert_text("Any lamps?")
        await route.continue_()

    await page.route("**/messages?*", type_meanwhile, times=1)
    await box.press("Enter")
    await expect(box).to_have_value("Any lamps?")
    assert await world.messages("What do you sell?") == 1
