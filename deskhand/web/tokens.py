"""Signed, expiring bearer tokens. docs/http.md gives the claims, for a shop's own login."""

import hashlib
import secrets
import time
from dataclasses import dataclass, field
from datetime import UTC, datetime
from typing import Any, Literal, Self, get_args

import jwt

from deskhand.core.errors import DeskhandError, InvalidInput
from deskhand.core.messages import identifier, one_spelling
from deskhand.core.staff import Role as StaffRole
from deskhand.core.visitors import is_visitor
from deskhand.db.conversations import Conversation
from deskhand.runtime.client import Client

ALGORITHM = "HS256"
AUDIENCE = "deskhand"

Role = Literal["customer", "staff", "visitor"]


class BadToken(DeskhandError):
    pass


@dataclass(frozen=True)
class Bearer:
    role: Role
    name: str  # a customer's or visitor's id, or the name that staff sign their decisions with
    expires_at: datetime
    staff_role: StaffRole | None = None  # as the shop's login says; an account's own overrides it
    came_by_link: bool = False
    issued_at: float | None = None  # in seconds since 1970, if the token says
    digest: str = ""  # tells the token from all others

    def __post_init__(self) -> None:
        identifier(self.name, "name" if self.role == "staff" else "customer id")
        if is_visitor(self.name) != (self.role == "visitor"):
            raise InvalidInput("Only `POST /api/visitors` gives a visitor's id and role.")

    @property
    def customer_id(self) -> str | None:
        return one_spelling(self.name) if self.role != "staff" else None

    @property
    def staff(self) -> str | None:
        return self.name if self.role == "staff" else None

    def may_read(self, conversation: Conversation) -> bool:
        return self.role == "staff" or conversation.is_open_to(self.customer_id)


@dataclass(frozen=True)
class Tokens:
    secret: str = field(repr=False)

    @classmethod
    async def of(cls, client: Client) -> Self:
        """With the secret that is set, or else the one that the first process to ask generates."""
        if client.settings.token_secret:
            return cls(client.settings.token_secret.get_secret_value())
        await client.pool.execute(
            "INSERT INTO deskhand.token_secret VALUES ($1) ON CONFLICT DO NOTHING",
            secrets.token_urlsafe(32),
        )
        return cls(await client.pool.fetchval("SELECT secret FROM deskhand.token_secret"))

    def issue(self, bearer: Bearer) -> str:
        claims: dict[str, Any] = {"aud": AUDIENCE, "sub": bearer.name, "role": bearer.role}
        if bearer.staff:
            claims["iat"] = time.time()
        if bearer.staff_role:
            claims["staff_role"] = bearer.staff_role
        if bearer.came_by_link:
            claims["came_by_link"] = True
        return jwt.encode({**claims, "exp": bearer.expires_at}, self.secret, ALGORITHM)

    def read(self, token: str) -> Bearer:
        try:
            claims = jwt.decode(
                token,
                self.secret,
                [ALGORITHM],
                audience=AUDIENCE,
                # A login whose clock is a little ahead issues tokens from the future.
                options={"require": ["sub", "role", "exp"], "verify_iat": False},
            )
            if claims["role"] not in get_args(Role):
                raise InvalidInput("Its role must be `customer` or `staff`.")
            if claims.get("staff_role") not in (None, *get_args(StaffRole)):
                raise InvalidInput(f"Its `staff_role` must be {', '.join(get_args(StaffRole))}.")
            issued_at = claims.get("iat")
            signed, _, _ = token.rpartition(".")  # a signature has several spellings
            return Bearer(
                claims["role"],
                claims["sub"],
                _moment(claims["exp"]),
                claims.get("staff_role"),
                came_by_link=claims.get("came_by_link") is True,
                issued_at=issued_at if isinstance(issued_at, int | float) else None,
                digest=hashlib.sha256(signed.encode()).hexdigest(),
            )
        except jwt.ExpiredSignatureError:
            raise BadToken("The token has expired. Sign in again.") from None
        except (jwt.InvalidTokenError, InvalidInput) as error:
            raise BadToken(f"The token is not valid: {str(error).rstrip('.')}.") from None


def _moment(seconds: float) -> datetime:
    try:
        return datetime.fromtimestamp(int(seconds), UTC)
    except (ValueError, OverflowError, OSError):
        raise InvalidInput("Its `exp` must be in seconds since 1970.") from None
