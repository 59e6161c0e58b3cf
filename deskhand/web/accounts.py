"""Signing in and out as staff, and an admin's list of accounts."""

from datetime import UTC, datetime, timedelta

from fastapi import APIRouter, Depends, HTTPException, Request
from pydantic import Field

from deskhand.core.errors import Conflict, InvalidInput
from deskhand.core.model import Record, Written
from deskhand.core.staff import RIGHTS, Member, Right, Role, name_key
from deskhand.db import staff
from deskhand.db.staff import Account
from deskhand.desk import accounts
from deskhand.web.outages import promptly
from deskhand.web.problems import documented
from deskhand.web.service import Admin, AnyStaff, Here, Service, StaffBearer, needs
from deskhand.web.tokens import BadToken, Bearer
from deskhand.web.visitors import Session, network_of

SESSION_LASTS = timedelta(hours=12)

router = APIRouter(tags=["Accounts"])
_FOR_ADMINS = [Depends(needs("administer"))]
_WITH_A_BODY = documented(400, 409, 413)


class ByPassword(Written, frozen=True):
    name: str
    password: str


class ByLink(Written, frozen=True):
    link: str = Field(description="What follows `#link=` in a one-time link")


class NewPassword(Written, frozen=True):
    password: str
    current: str = Field("", description="Not needed in a session that began with a link")


class Me(Member, frozen=True):
    rights: list[Right]
    has_account: bool
    needs_current_password: bool


class NewAccount(Written, frozen=True):
    name: str
    role: Role


class NewRole(Written, frozen=True):
    role: Role


class Link(Record, frozen=True):
    link: str
    expires_at: datetime


@router.post("/sessions", responses=_WITH_A_BODY)
async def sign_in_as_staff(here: Here, request: Request, body: ByPassword | ByLink) -> Session:
    """A staff token for 12 hours, by a password or a one-time link."""
    if isinstance(body, ByLink):
        if account := await promptly(accounts.by_link(here.client.pool, body.link)):
            return _session(here, account, came_by_link=True)
        raise BadToken("This link has been used, or has expired. Ask an admin for a new one.")
    if account := await _by_password(here, request, body.name, body.password):
        return _session(here, account)
    raise BadToken("The name or the password is wrong.")


@router.post("/sessions/end", status_code=204)
async def sign_out(here: Here, bearer: StaffBearer) -> None:
    """End the staff token that is sent, whoever issued it."""
    await promptly(staff.sign_out(here.client.pool, bearer.digest, bearer.expires_at))


@router.get("/me")
async def get_me(here: Here, bearer: StaffBearer, member: AnyStaff) -> Me:
    """The member of staff whom the token is for, and what they may do."""
    account = await promptly(staff.find(here.client.pool, member.name))
    return Me(
        **dict(member),
        rights=list(RIGHTS[member.role]),
        has_account=account is not None,
        needs_current_password=bool(account and account.password_hash and not bearer.came_by_link),
    )


@router.post("/me/password", responses=_WITH_A_BODY)
async def set_password(
    here: Here, request: Request, bearer: StaffBearer, member: AnyStaff, body: NewPassword
) -> Session:
    """Set one's own password. This ends one's sessions, and returns a new one."""
    me = await get_me(here, bearer, member)
    if not me.has_account:
        raise Conflict(f"{me.name} has no account here, and so no password. An admin can add one.")
    if me.needs_current_password and not await _by_password(here, request, me.name, body.current):
        raise InvalidInput("The current password is wrong.")
    account = await promptly(accounts.set_password(here.client.pool, me.name, body.password))
    return _session(here, account)


@router.get("/staff", dependencies=_FOR_ADMINS)
async def list_staff(here: Here) -> list[Account]:
    """The accounts, by name."""
    return await promptly(staff.current(here.client.pool))


@router.post("/staff", dependencies=_FOR_ADMINS, responses=_WITH_A_BODY)
async def add_staff(here: Here, body: NewAccount) -> Link:
    """Add an account, and return its first one-time link."""
    account = await promptly(accounts.add(here.client.pool, body.name, body.role))
    return await new_link(here, account.name)


@router.post("/staff/{name:path}/link", dependencies=_FOR_ADMINS)
async def new_link(here: Here, name: str) -> Link:
    """A one-time link to sign in with, as for somebody who has forgotten their password."""
    secret = await promptly(accounts.new_link(here.client.pool, name))
    return Link(link=secret, expires_at=datetime.now(UTC) + accounts.LINK_LASTS)


@router.post("/staff/{name:path}/role", responses=_WITH_A_BODY)
async def set_role(here: Here, admin: Admin, name: str, body: NewRole) -> Account:
    """Change somebody else's role, at once."""
    _not_oneself(admin, name)
    return await promptly(accounts.set_role(here.client.pool, name, body.role))


@router.post("/staff/{name:path}/remove", status_code=204, responses=documented(409))
async def remove_staff(here: Here, admin: Admin, name: str) -> None:
    """Remove somebody else, and end every token in their name."""
    _not_oneself(admin, name)
    await promptly(accounts.remove(here.client.pool, name))


async def _by_password(here: Service, request: Request, name: str, password: str) -> Account | None:
    address = network_of(request)
    return await promptly(accounts.by_password(here.client.pool, name, password, address))


def _session(here: Service, account: Account, *, came_by_link: bool = False) -> Session:
    until = datetime.now(UTC) + SESSION_LASTS
    bearer = Bearer("staff", account.name, until, came_by_link=came_by_link)
    return Session(token=here.tokens.issue(bearer), expires_at=until)


def _not_oneself(admin: Member, name: str) -> None:
    if name_key(name) == name_key(admin.name):
        raise HTTPException(409, "Another admin must do that, so that the shop always has one.")
