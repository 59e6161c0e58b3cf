"""Insights and Conversations in a real Chromium."""

import pytest
from playwright.async_api import expect

from tests.web.browsing import PHONE, fits

pytestmark = pytest.mark.slow

QUESTIONS = ["Do you offer gift wrapping?", "can you gift wrap my order", "Gift wrap <b>please</b>"]


async def test_a_gap_is_closed_from_insights(open_shop, serve, visit):
    shop = await open_shop()
    api = await serve(shop.client)
    for question in QUESTIONS:
        await shop.ask(question)
    page = await visit(f"/insights#token={api.token('Mia', 'staff')}", api, viewport=PHONE)
    resolved = page.get_by_role("region", name="Resolved with no person")
    await expect(resolved).to_contain_text("0 of 3 conversations")
    await resolved.get_by_text("The numbers").click()
    await expect(resolved.get_by_role("cell", name="3", exact=True)).to_be_visible()
    gaps = page.get_by_role("region", name="Unanswered questions")
    for words in ("Asked 3×", QUESTIONS[2]):
        await expect(gaps).to_contain_text(words)
    assert await fits(page)

    await gaps.get_by_role("button", name="Answer").click()
    await page.get_by_label("Title").fill("Gift wrapping")
    await page.get_by_label("The answer").fill("We wrap any order for ¥10.")
    await page.get_by_role("button", name="Publish").click()
    trials = page.get_by_role("region", name="would now be answered")
    await expect(trials.get_by_text("We wrap any order for ¥10.")).to_have_count(3)
    await page.get_by_role("button", name="Close").click()
    await expect(gaps).to_contain_text("No question went unanswered")
    await expect(resolved).to_contain_text("0 of 3 conversations")
    assert "We wrap any order" in (await shop.ask(QUESTIONS[1])).reply

    handed = await shop.ask("I want to talk to a person about 88233")
    for name in ("Ann", "Bo", "Cy", "Di"):
        path = f"/api/handoffs/{handed.conversation_id}/reply"
        await api.staff(name).post(path, 204, text=f"A word from {name}")
    await resolved.get_by_role("link", name="Missed").click()
    await expect(page.locator(".rows li")).to_have_count(3)
    await page.get_by_label("Outcome").select_option("")
    await page.get_by_role("searchbox").fill("88233")
    await expect(page.locator(".rows li")).to_have_count(1)
    await page.locator(".rows button").click()
    await expect(page.locator(".by-shop .byline strong")).to_have_text(
        ["Assistant", "Ann", "Bo", "Cy", "Di"]
    )
    await page.get_by_role("button", name="Show the run").click()
    await expect(page.get_by_text("Route and plan")).to_be_visible()
    assert f"request={handed.request_id}" in page.url
    assert await fits(page)
