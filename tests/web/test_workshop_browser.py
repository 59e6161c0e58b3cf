"""A workshop that is not the demo, from its files to a pickup, in a real Chromium."""

import asyncio

from playwright.async_api import expect

from tests.packs.workshop.garage import filled_in, imported
from tests.web.browsing import PHONE, fits, opened, write

# A page loads its data when it comes into sight, which saves waiting for its next poll.
REFRESH_OFTEN = "void setInterval(() => document.dispatchEvent(new Event('visibilitychange')), 400)"


def press(page, name):
    return page.get_by_role("button", name=name, exact=True).click()


async def report(page, *picks, note=None):
    for pick in picks:
        await page.get_by_label(pick, exact=True).check()
    if note:
        await page.get_by_label("Note").fill(note)
    await press(page, "Send the report")


async def test_a_car_goes_from_symptom_to_pickup_past_a_failed_inspection(
    open_shop, serve, visit, tmp_path
):
    shop = await open_shop(timezone="Europe/London")
    await imported(shop.client, filled_in(shop.client, tmp_path))
    api = await serve(shop.client)

    async def sign_in(name, role, **options):
        page = await visit(f"/workshop#token={api.staff(name, role).token}", api, **options)
        if role == "technician":
            await page.evaluate(REFRESH_OFTEN)
        return page

    ann = await sign_in("Ann Lee", "agent")
    ann.on("dialog", lambda question: question.accept())
    await ann.get_by_role("link", name="New job").click()
    await write(ann, "KX19 TZP runs rough")
    await expect(ann.get_by_role("log")).to_contain_text("A failing ignition coil")
    await press(ann, "Prepare the quote")
    await expect(ann.get_by_role("log")).to_contain_text("£164.90")

    await ann.get_by_role("link", name="Workshop").click()
    await ann.get_by_role("button", name="KX19 TZP").click()
    await press(ann, "Print the quote")
    await expect(ann.locator(".paper .total")).to_contain_text("£164.90")
    await press(ann, "← KX19 TZP")
    await press(ann, "Confirm")

    priya, tom = await asyncio.gather(
        *(sign_in(name, "technician", viewport=PHONE) for name in ("Priya Shah", "Tom Walsh"))
    )
    for words in ("KX19 TZP", "2019 Ford Focus", "Ramp 1", "4 × Spark plug", "Promised for"):
        await expect(priya.get_by_role("article")).to_contain_text(words)
    await expect(tom.get_by_text("Nothing is waiting for you")).to_be_visible()
    await report(priya, "Another fault was found")
    await expect(priya.get_by_role("alert")).to_contain_text("say in the note what you found")
    assert await fits(priya)
    await report(priya, "Finished")

    await report(
        tom, "Failed", "Replace ignition coil", note="Spark plugs are fine, but cylinder 2 misfires"
    )
    await expect(priya.locator(".verdict")).to_contain_text("cylinder 2 misfires")
    await expect(priya.get_by_role("form")).to_have_accessible_name(
        "Priya Shah: Replace ignition coil"
    )
    await report(priya, "Finished")

    await ann.get_by_role("link", name="Inbox").click()
    await opened(ann, "repair", "final check")
    await report(ann, "Passed")
    await ann.get_by_role("link", name="Chat").click()
    await expect(ann.get_by_label("Business")).to_have_value("Workshop")
    await expect(ann.get_by_role("log")).to_contain_text("ready for hand-over")
    await expect(ann.get_by_role("log")).not_to_contain_text("deskhand ")

    await ann.get_by_role("link", name="Workshop").click()
    await ann.get_by_role("button", name="KX19 TZP").click()
    await press(ann, "Hand over")
    await expect(ann.get_by_role("article")).to_contain_text("Collected")
    await press(ann, "Print the report")
    for words in ("£164.90", "61,200 miles", "road test by Ann Lee", "is not charged"):
        await expect(ann.locator(".paper")).to_contain_text(words)
