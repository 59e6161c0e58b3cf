"""What the tests in a browser share."""

from playwright.async_api import expect

PHONE = {"width": 360, "height": 740}

expect.set_options(timeout=30_000)


async def write(chat, text):
    """By keyboard alone: the box has the focus."""
    await expect(chat.locator("textarea")).to_be_focused()
    await expect(chat.locator("textarea")).to_have_value("")
    page = chat.locator("textarea").page  # the chat may be a frame
    await page.keyboard.insert_text(text)
    await page.keyboard.press("Enter")


async def fits(page):
    return await page.evaluate(
        "[...document.querySelectorAll('html, .bar, main, .scroller, .detail, .body')].every(e => e.scrollWidth <= e.clientWidth)"
    )


def row(inbox, kind, words):
    return inbox.locator(f'li[data-item^="{kind}:"]').filter(has_text=words)


async def opened(inbox, kind, words):
    """The pane of the inbox's item that is of that kind and shows those words."""
    await row(inbox, kind, words).get_by_role("button").click()
    return inbox.get_by_role("article")
