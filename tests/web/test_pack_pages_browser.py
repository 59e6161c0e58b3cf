"""The pages of a shop's own pack, with the example in docs/packs.md, in a real Chromium."""

from dataclasses import replace

from playwright.async_api import expect

from tests.support.yard import yard_in
from tests.web.browsing import opened


async def test_the_manuals_page_works_and_a_pane_is_found_on_any_page(
    open_shop, serve, visit, tmp_path
):
    shop = replace(await open_shop(pack_path=yard_in(tmp_path)), pack="yard")
    await shop.ask([{"id": "only", "tool": "survey"}], conversation="gate")
    await shop.ask("yes", conversation="gate")
    api = await serve(shop.client)
    page = await visit(f"/slip#token={api.staff('Ann Lee', 'agent').token}", api)
    await page.get_by_role("button", name="Otter").click()
    await expect(page.get_by_role("main")).to_have_text("Heron")

    await page.get_by_role("link", name="Inbox").click()
    await expect(await opened(page, "repair", "urvey")).to_contain_text("The yard's own survey")
