"""A draft in a real Chromium."""

from playwright.async_api import expect

from tests.web.browsing import PHONE, fits, opened, write


async def test_a_draft_is_edited_and_sent_and_the_edit_outlasts_a_newer_one(
    open_shop, serve, visit
):
    shop = await open_shop(drafts="chat")
    api = await serve(shop.client)
    chat = await visit(f"/#token={api.token('c1001')}", api)
    await write(chat, "Refund order 88232, it is broken")
    await expect(chat.get_by_role("log")).to_contain_text("A member of staff will answer")

    inbox = await visit(f"/inbox#token={api.token('Ann', 'staff')}", api, viewport=PHONE)
    pane = await opened(inbox, "draft", "88232")
    await expect(pane.get_by_role("region", name="Draft")).to_contain_text("Please confirm")
    await pane.get_by_role("button", name="Edit").click()
    await pane.get_by_label("Your reply").fill("So sorry, <b>Maria</b>.")
    await inbox.reload()
    await expect(pane.get_by_label("Your reply")).to_be_visible()

    await write(chat, "Where is order 88234?")
    await expect(pane.get_by_text("There is a newer draft.")).to_be_visible()
    await expect(pane.get_by_role("button", name="Send")).to_be_disabled()
    await pane.get_by_role("button", name="Show it").click()
    await expect(pane.get_by_label("Your reply")).to_have_value("So sorry, <b>Maria</b>.")
    await expect(chat.get_by_role("log")).not_to_contain_text("Please confirm")
    assert await fits(inbox)

    await pane.get_by_role("button", name="Send").click()
    await expect(pane.get_by_role("status")).to_contain_text("Edited and sent by Ann")
    await expect(pane).to_contain_text("0% (0 of 1)")
    await expect(chat.get_by_role("log")).to_contain_text("So sorry, <b>Maria</b>.")
    await chat.get_by_role("button", name="Confirm").click()
    await expect(chat.get_by_role("button", name="Confirm")).to_have_count(0)
    await inbox.goto(f"{api.url}/insights")
    await expect(inbox.get_by_role("region", name="Drafts sent unchanged")).to_contain_text(
        "0 of 1"
    )
