"""Staff accounts: who has one, and the two ways to sign in to it."""

import asyncio
import hashlib
import secrets
import unicodedata
from datetime import UTC, datetime, timedelta

from argon2 import PasswordHasher
from argon2.exceptions import VerifyMismatchError

from deskhand.core.errors import Conflict, InvalidInput, NoAccount
from deskhand.core.messages import identifier
from deskhand.core.staff import Role, name_key
from deskhand.core.visitors import is_visitor
from deskhand.db import allowances, staff
from deskhand.db.allowances import Allowance
from deskhand.db.connection import Pool
from deskhand.db.staff import Account

LINK_LASTS = timedelta(hours=24)
SHORTEST_PASSWORD = 10
GUESSES_A_DAY = 10  # at one name from one address; ten times as many at a name, or from an address

_hasher = PasswordHasher(time_cost=2, memory_cost=19 * 1024, parallelism=1)  # OWASP's figures


async def add(pool: Pool, name: str, role: Role) -> Account:
    name = _checked(name)
    if not await staff.add(pool, name, role):
        raise Conflict(f"{name} already has an account. Change its role, or choose another name.")
    return _found(await staff.find(pool, name), name)


async def set_role(pool: Pool, name: str, role: Role) -> Account:
    return _found(await staff.set_role(pool, _checked(name), role), name)


async def remove(pool: Pool, name: str) -> bool:
    """End every token in that name. Says whether it had an account."""
    before = await staff.find(pool, _checked(name))
    await staff.remove(pool, _checked(name))
    return bool(before and before.role)


async def new_link(pool: Pool, name: str) -> str:
    """The secret of a one-time link, which takes the place of any earlier one."""
    secret = secrets.token_urlsafe(24)
    _found(await staff.set_link(pool, _checked(name), _digest(secret), LINK_LASTS), name)
    return secret


async def by_link(pool: Pool, secret: str) -> Account | None:
    return await staff.spend_link(pool, _digest(secret))


async def set_password(pool: Pool, name: str, password: str) -> Account:
    """This ends the sessions that began before it."""
    if len(password) < SHORTEST_PASSWORD:
        raise InvalidInput(f"A password needs at least {SHORTEST_PASSWORD} characters.")
    hashed = await asyncio.to_thread(_hasher.hash, _as_typed(password))
    return _found(await staff.set_password(pool, _checked(name), hashed, datetime.now(UTC)), name)


async def by_password(pool: Pool, name: str, password: str, address: str) -> Account | None:
    """A name that has no account takes as long and is limited alike. Raises `TooFast`."""
    key = name_key(_checked(name))
    guesses = [
        Allowance("guesses", f"password of {key} from {address}", GUESSES_A_DAY),
        Allowance("guesses", f"password of {key}", GUESSES_A_DAY * 10),
        Allowance("guesses", f"password from {address}", GUESSES_A_DAY * 10, of_a_network=True),
    ]
    async with pool.acquire() as db:
        await allowances.take(db, guesses)
        account = await staff.find(db, name)
    hashed = account.password_hash if account else None
    if not await asyncio.to_thread(_matches, hashed, _as_typed(password)):
        return None
    await allowances.add(pool, guesses, -1)
    return account


def _matches(hashed: str | None, password: bytes) -> bool:
    if hashed is None:
        _hasher.hash(password)
        return False
    try:
        return _hasher.verify(hashed, password)
    except VerifyMismatchError:
        return False


def _as_typed(password: str) -> bytes:
    """The same on any keyboard."""
    return unicodedata.normalize("NFKC", password).encode(errors="replace")


def _digest(secret: str) -> str:
    return hashlib.sha256(secret.encode(errors="replace")).hexdigest()


def _checked(name: str) -> str:
    name = identifier(name, "name").strip()
    if is_visitor(name):
        raise InvalidInput("That is a visitor's id, and cannot be the name of a member of staff.")
    return name


def _found(account: Account | None, name: str) -> Account:
    if account is None:
        raise NoAccount(f"{name} has no account. See `deskhand staff list`.")
    return account
