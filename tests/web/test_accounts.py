"""Staff accounts: signing in and out, roles, and removal."""

import time

import jwt
import pytest
from playwright.async_api import expect

from deskhand.core.actions import Report
from deskhand.core.errors import Forbidden
from deskhand.db import staff
from deskhand.desk import accounts
from deskhand.desk.work import report_work
from tests.support.shop import refund
from tests.web.browsing import PHONE, fits
from tests.web.support import Caller, new_id

PASSWORD = "café at half past nine"


@pytest.fixture
def name():
    return f"Zoë {new_id()[:8]}"


@pytest.fixture
def admin(api):
    return api.staff("owner", "admin")


async def signed_in(api, **body):
    return Caller(api, (await Caller(api, None).post("/api/sessions", **body))["token"])


def from_the_shops_login(api, name, **more):
    claims = {"aud": "deskhand", "role": "staff", "sub": name, "exp": int(time.time()) + 600}
    return Caller(api, jwt.encode(claims | more, api.tokens.secret, "HS256"))


async def test_a_link_works_once_and_a_password_ends_the_sessions_before_it(api, admin, name):
    link = (await admin.post("/api/staff", name=name, role="agent"))["link"]
    await admin.post("/api/staff", 409, name=name.upper(), role="admin")
    first = await signed_in(api, link=link)
    await Caller(api, None).post("/api/sessions", 401, link=link)
    await Caller(api, None).post("/api/sessions", 401, name=name, password="")
    await first.post("/api/me/password", 422, password="short")
    await first.post("/api/me/password", password=PASSWORD)
    await first.get("/api/me", 401)

    decomposed = PASSWORD.replace("é", "e\N{COMBINING ACUTE ACCENT}")
    second = await signed_in(api, name=f" {name.lower()} ", password=decomposed)
    assert (await second.get("/api/me")).items() >= {"name": name, "role": "agent"}.items()
    await second.post("/api/me/password", 422, password="somebody else's now")
    assert "argon2" not in str(await admin.get("/api/staff"))


async def test_signing_out_ends_that_token_however_it_is_spelled_and_no_other(api, name):
    one, other = from_the_shops_login(api, name), api.staff(name)
    await one.post("/api/sessions/end", 204)
    for spelling in (one.token, one.token + "="):
        await Caller(api, spelling).get("/api/approvals", 401)
    await other.get("/api/approvals")


async def test_removal_ends_every_token_and_stream_in_the_name_for_good(api, admin, name):
    link = (await admin.post("/api/staff", name=name, role="supervisor"))["link"]
    leavers = [
        await signed_in(api, link=link),
        api.staff(name),
        from_the_shops_login(api, name.upper()),
    ]
    unused = (await admin.post(f"/api/staff/{name}/link"))["link"]
    async with leavers[0].events(new_id()) as events:
        await admin.post(f"/api/staff/{name}/remove", 204)
        assert [event async for event in events] == []
    for leaver in leavers:
        await leaver.get("/api/approvals", 401)
    await admin.post("/api/staff", name=name, role="agent")
    for leaver in leavers:
        await leaver.get("/api/approvals", 401)
    await Caller(api, None).post("/api/sessions", 401, link=unused)
    await from_the_shops_login(api, name, iat=time.time()).get("/api/approvals")
    await admin.post("/api/staff/OWNER/remove", 409)


async def test_an_accounts_role_overrides_the_tokens_and_changes_at_once(api, admin, name):
    caller = api.staff(name, "admin")
    unknown = await admin.post(f"/api/staff/{name}/role", 404, role="agent")
    assert unknown["error"].startswith(f"{name} has no account")
    await admin.post("/api/staff", name=name, role="technician")
    await caller.get("/api/approvals", 403)
    await admin.post(f"/api/staff/{name}/role", role="agent")
    await caller.get("/api/approvals")
    await caller.get("/api/staff", 403)


async def test_guesses_are_limited_alike_for_a_name_with_and_without_an_account(
    api, web_shop, name
):
    await accounts.add(web_shop.db, name, "agent")
    await accounts.set_password(web_shop.db, name, PASSWORD)
    for whose in (name, new_id()):
        for _ in range(accounts.GUESSES_A_DAY):
            await Caller(api, None).post("/api/sessions", 401, name=whose, password="a guess")
        await Caller(api, None).post("/api/sessions", 429, name=whose, password=PASSWORD)
    await signed_in(api, link=await accounts.new_link(web_shop.db, name))


async def test_a_name_on_the_command_line_is_held_to_its_account(open_shop):
    shop = await open_shop(policy=None)
    for role in ("agent", "technician", "supervisor"):
        await accounts.add(shop.db, role, role)
    await accounts.remove(shop.db, "supervisor")
    for lacking in ("Agent", "supervisor"):
        with pytest.raises(Forbidden):
            await staff.acting(shop.db, lacking, "decide")
    assert [await staff.is_vouched_for(shop.db, one) for one in ("AGENT", "anybody")] == [
        True,
        False,
    ]
    offer = await shop.ask([refund("88232")], conversation="c")
    await shop.ask("yes", conversation="c")
    [action] = (await shop.until(offer, "awaiting_report")).actions
    for by, outcome in (
        ("technician", "received"),
        ("supervisor", "received"),
        ("agent", "waived"),
    ):
        with pytest.raises(Forbidden):
            await report_work(shop.client, action.id, Report(outcome=outcome, by=by))
    await report_work(shop.client, action.id, Report(outcome="received", by="agent"))
    await shop.until(offer, "done")


async def test_an_admin_invites_somebody_who_chooses_a_password_and_is_later_removed(
    api, admin, visit, name
):
    team = await visit(f"/team#token={admin.token}", viewport=PHONE)
    await team.get_by_label("Name").fill(name)
    await team.get_by_role("button", name="Add").click()
    link = await team.get_by_role("dialog").get_by_role("textbox").input_value()
    await team.get_by_role("button", name="Close").click()
    assert await fits(team)

    page = await visit(link.removeprefix(api.url))
    await page.get_by_label("New password").fill(PASSWORD)
    await page.get_by_role("button", name="Set the password").click()
    await expect(page.get_by_role("status")).to_have_text("Your password is set.")
    await page.get_by_role("button", name="Sign out").click()
    await page.get_by_label("Name").fill(name)
    await page.get_by_label("Password").fill(PASSWORD)
    await page.keyboard.press("Enter")
    await expect(page.get_by_role("banner")).to_contain_text(name)

    team.on("dialog", lambda dialog: dialog.accept())
    await (
        team.get_by_role("listitem")
        .filter(has_text=name)
        .get_by_role("button", name="Remove")
        .click()
    )
    await expect(team.get_by_text(name)).to_have_count(0)
    await page.reload()
    await expect(page.get_by_role("status")).to_contain_text("expired or is not valid")


async def test_somebody_who_is_locked_out_is_told_why_and_what_still_works(api, visit, name):
    for _ in range(accounts.GUESSES_A_DAY):
        await Caller(api, None).post("/api/sessions", 401, name=name, password="not the one")
    page = await visit("/inbox")
    await page.get_by_label("Name").fill(name)
    await page.get_by_label("Password").fill(PASSWORD)
    await page.keyboard.press("Enter")
    await expect(page.get_by_role("alert")).to_contain_text(
        "Too many wrong passwords have been tried. Ask an admin for a one-time link, or try again in"
    )
