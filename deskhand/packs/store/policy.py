"""The figures of the shop's policy, read from a TOML file."""

import tomllib
from decimal import Decimal
from functools import lru_cache
from pathlib import Path
from typing import Annotated, Literal

from pydantic import Field, ValidationError

from deskhand.core.actions import digest
from deskhand.core.errors import InvalidInput, explain
from deskhand.core.model import Json, Written
from deskhand.files import read_text
from deskhand.settings import Settings

DEFAULTS = Path(__file__).with_name("policy.toml")


Exclusion = Literal["opened", "activated", "always", "never"]
Limit = Annotated[Decimal, Field(ge=0)]


class ReturnsPolicy(Written, frozen=True):
    days: int = Field(ge=0, le=3650)
    excluded: dict[str, Exclusion]


class WarrantyPolicy(Written, frozen=True):
    months: int = Field(ge=0, le=1200)


class Policy(Written, frozen=True):
    returns: ReturnsPolicy
    warranty: WarrantyPolicy
    limits: dict[Annotated[str, Field(pattern="^([A-Za-z]{3}|other)$")], Limit]

    @property
    def version(self) -> str:
        """It follows from the figures, so no edit can forget to change it."""
        return digest(self.model_dump(mode="json"))[:12]

    def limit_for(self, currency: str) -> Decimal:
        return {name.upper(): limit for name, limit in self.limits.items()}.get(
            currency, self.limits["other"]
        )

    def exclusion_for(self, category: str | None) -> Exclusion:
        excluded = {name.casefold(): when for name, when in self.returns.excluded.items()}
        return excluded.get((category or "").casefold(), "never")


def policy_for(settings: Settings) -> Policy:
    """Read afresh each time, so that an edit applies to the next verdict."""
    path = settings.policy or DEFAULTS
    return _parse(read_text(path), path)


@lru_cache(maxsize=8)
def _parse(text: str, path: Path) -> Policy:
    try:
        return Policy(
            **_overlay(tomllib.loads(read_text(DEFAULTS)), tomllib.loads(text, parse_float=Decimal))
        )
    except tomllib.TOMLDecodeError as error:
        raise InvalidInput(f"{path} is not valid TOML: {error}.") from None
    except ValidationError as error:
        raise InvalidInput(f"{path}: {'; '.join(explain(error))}.") from None


def _overlay(base: Json, changes: Json) -> Json:
    merged = dict(base)
    for name, value in changes.items():
        is_table = isinstance(value, dict) and isinstance(base.get(name), dict)
        merged[name] = _overlay(base[name], value) if is_table else value
    return merged
