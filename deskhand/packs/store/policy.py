"""The figures of the shop's policy, read from a TOML file."""

import tomllib
from datetime import date, datetime, tzinfo
from functools import lru_cache
from pathlib import Path

from dateutil.relativedelta import relativedelta
from pydantic import Field, ValidationError

from deskhand.core.errors import InvalidInput, explain
from deskhand.core.model import Json, Written
from deskhand.files import read_text
from deskhand.settings import Settings

DEFAULTS = Path(__file__).with_name("policy.toml")


class WarrantyPolicy(Written, frozen=True):
    months: int = Field(ge=0, le=1200)


class Policy(Written, frozen=True):
    warranty: WarrantyPolicy


def policy_for(settings: Settings) -> Policy:
    """Read afresh each time, so that an edit applies to the next verdict."""
    path = settings.policy or DEFAULTS
    return _parse(read_text(path), path)


@lru_cache(maxsize=8)
def _parse(text: str, path: Path) -> Policy:
    try:
        return Policy(**_overlay(tomllib.loads(read_text(DEFAULTS)), tomllib.loads(text)))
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


def last_day_of_warranty(delivered_at: datetime, months: int, zone: tzinfo) -> date:
    return delivered_at.astimezone(zone).date() + relativedelta(months=months)
