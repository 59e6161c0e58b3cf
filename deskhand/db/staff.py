"""Staff accounts, and the tokens that have been signed out."""

from datetime import datetime, timedelta

from pydantic import Field

from deskhand.core.errors import Forbidden
from deskhand.core.messages import identifier
from deskhand.core.model import Record
from deskhand.core.staff import DEFAULT_ROLE, Member, Right, Role, name_key
from deskhand.db.connection import Queryable


class Account(Record, frozen=True):
    name: str
    role: Role | None  # None while it is removed
    added_at: datetime | None
    removed_at: datetime | None
    password_set_at: datetime | None
    password_hash: str | None = Field(exclude=True, repr=False)


async def find(db: Queryable, name: str) -> Account | None:
    row = await db.fetchrow("SELECT * FROM deskhand.staff WHERE key = $1", name_key(name))
    return Account(**row) if row else None


async def current(db: Queryable) -> list[Account]:
    rows = await db.fetch("SELECT * FROM deskhand.staff WHERE role IS NOT NULL ORDER BY key")
    return [Account(**row) for row in rows]


async def removed(db: Queryable) -> list[str]:
    """The names whose accounts were removed, or locked by a restore."""
    query = (
        "SELECT name FROM deskhand.staff WHERE role IS NULL AND added_at IS NOT NULL ORDER BY key"
    )
    return [row["name"] for row in await db.fetch(query)]


async def acting(db: Queryable, name: str, right: Right) -> Member:
    """Whoever gives this name on the command line. Raises `Forbidden` if they lack the right."""
    account = await find(db, identifier(name, "name"))
    if account is None:
        member = Member(name=name, role=DEFAULT_ROLE)
    elif account.role is None:
        raise Forbidden(
            f"{account.name} has been removed from the staff, or locked by a restore. "
            "`deskhand staff add` lets them in again."
        )
    else:
        member = Member(name=account.name, role=account.role)
    member.require(right)
    return member


async def is_vouched_for(db: Queryable, name: str) -> bool:
    """Once a shop keeps accounts, a name that has none is only somebody's word."""
    query = "SELECT coalesce(bool_or(key = $1), true) FROM deskhand.staff WHERE role IS NOT NULL"
    return bool(await db.fetchval(query, name_key(name)))


async def add(db: Queryable, name: str, role: Role) -> bool:
    """False if the name has an account."""
    return bool(
        await db.fetchval(
            """
            INSERT INTO deskhand.staff AS old (key, name, role, added_at) VALUES ($1, $2, $3, now())
            ON CONFLICT (key) DO UPDATE SET name = $2, role = $3, added_at = now()
            WHERE old.role IS NULL RETURNING true
            """,
            name_key(name),
            name,
            role,
        )
    )


async def remove(db: Queryable, name: str) -> None:
    """Also of a name that has no account, since the shop's own login may have given it tokens."""
    await db.execute(
        """
        INSERT INTO deskhand.staff (key, name, removed_at) VALUES ($1, $2, now())
        ON CONFLICT (key) DO UPDATE SET role = NULL, removed_at = now(), password_hash = NULL,
            password_set_at = NULL, link_digest = NULL, link_expires_at = NULL
        """,
        name_key(name),
        name,
    )


async def set_role(db: Queryable, name: str, role: Role) -> Account | None:
    return await _change(db, name, "role = $2", role)


async def set_password(db: Queryable, name: str, hashed: str, at: datetime) -> Account | None:
    return await _change(db, name, "password_hash = $2, password_set_at = $3", hashed, at)


async def set_link(db: Queryable, name: str, digest: str, lasts: timedelta) -> Account | None:
    return await _change(db, name, "link_digest = $2, link_expires_at = now() + $3", digest, lasts)


async def spend_link(db: Queryable, digest: str) -> Account | None:
    row = await db.fetchrow(
        """
        UPDATE deskhand.staff SET link_digest = NULL
        WHERE link_digest = $1 AND link_expires_at > now() RETURNING *
        """,
        digest,
    )
    return Account(**row) if row else None


async def sign_out(db: Queryable, digest: str, expires_at: datetime) -> None:
    await db.execute("DELETE FROM deskhand.signed_out_tokens WHERE expires_at < now()")
    await db.execute(
        "INSERT INTO deskhand.signed_out_tokens VALUES ($1, $2) ON CONFLICT DO NOTHING",
        digest,
        expires_at,
    )


async def is_signed_out(db: Queryable, digest: str) -> bool:
    query = "SELECT true FROM deskhand.signed_out_tokens WHERE digest = $1"
    return bool(await db.fetchval(query, digest))


async def _change(db: Queryable, name: str, columns: str, *values: object) -> Account | None:
    row = await db.fetchrow(
        f"UPDATE deskhand.staff SET {columns} WHERE key = $1 AND role IS NOT NULL RETURNING *",
        name_key(name),
        *values,
    )
    return Account(**row) if row else None
