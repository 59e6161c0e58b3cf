"""Dates and times in their common spellings."""

import re
import unicodedata
from collections.abc import Iterable
from contextlib import suppress
from datetime import UTC, datetime, timedelta

from dateutil import parser, tz

from deskhand.importing.job import DateOrder

_YEARS = range(1970, 2200)
_DAY_LAST_OR_FIRST = re.compile(r"(\d\d?)([./-]) ?(\d\d?)\2 ?(\d{4}|\d\d)(?!\d),?(.*)")
_CHINESE_DAY = re.compile(r"(\d{4}) ?年 ?(\d\d?) ?月 ?(\d\d?) ?[日号]?")
_CHINESE_TIME = re.compile(r"(\d\d?)[时点](\d\d?)分?(?:(\d\d?)秒)?")
_HALF_OF_DAY = re.compile(r"([上下])午 ?([\d:]+)")
_SPREADSHEET_DAY = re.compile(r"[3-6]\d{4}(?:\.\d+)?")  # days since 1899
_SPREADSHEET_EPOCH = datetime.fromisoformat("1899-12-30")
_UNIX_TIME = re.compile(r"1\d{9}(?:\d{3})?")
_DEFAULTS = datetime.fromisoformat("1904-01-01"), datetime.fromisoformat("1908-03-03")
_ZONES = {"UTC": 0, "GMT": 0, "Z": 0, "CET": 1, "CEST": 2, "JST": 9, "HKT": 8, "SGT": 8}
_ZONES |= {"EST": -5, "EDT": -4, "CDT": -5, "MST": -7, "MDT": -6, "PST": -8, "PDT": -7}


def readings(text: str) -> dict[DateOrder | None, datetime]:
    """The moment under each order of day and month that fits; under None if none is needed."""
    try:
        found: dict[DateOrder | None, datetime] = {None: datetime.fromisoformat(text)}
    except ValueError:
        found = _spelled_otherwise(unicodedata.normalize("NFKC", text[:100]).removeprefix("'"))
    return {order: moment for order, moment in found.items() if moment.year in _YEARS}


def orders_shown(texts: Iterable[str]) -> set[DateOrder]:
    """The orders of the dates that can be read in only one way, as 25/03/2026 can."""
    shown: set[DateOrder] = set()
    for text in texts:
        if parts := _DAY_LAST_OR_FIRST.match(text):
            first, second = int(parts[1]), int(parts[3])
            if min(first, second) <= 12 < max(first, second) <= 31:
                shown.add("dmy" if first > 12 else "mdy")
    return shown


def _spelled_otherwise(text: str) -> dict[DateOrder | None, datetime]:
    if _SPREADSHEET_DAY.fullmatch(text):
        return {None: _SPREADSHEET_EPOCH + timedelta(seconds=round(float(text) * 86_400))}
    if _UNIX_TIME.fullmatch(text):
        return {None: datetime.fromtimestamp(int(text[:10]), UTC)}
    text = _CHINESE_DAY.sub(r"\1-\2-\3 ", text)
    text = _CHINESE_TIME.sub(lambda time: f"{time[1]}:{time[2]}:{time[3] or 0}", text)
    text = _HALF_OF_DAY.sub(lambda time: f"{time[2]} {'AM' if time[1] == '上' else 'PM'}", text)
    spellings: dict[DateOrder | None, str] = {None: text}
    if parts := _DAY_LAST_OR_FIRST.fullmatch(text):
        first, _, second, last, time = parts.groups()
        year = last if len(last) == 4 else f"20{last}"
        spellings = {
            "dmy": f"{year}-{second:0>2}-{first:0>2}{time}",
            "mdy": f"{year}-{first:0>2}-{second:0>2}{time}",
        }
        if len(last) == 2:
            spellings["ymd"] = f"20{first:0>2}-{second:0>2}-{last}{time}"
    moments = {order: _parsed(spelling) for order, spelling in spellings.items()}
    return {order: moment for order, moment in moments.items() if moment}


def _parsed(text: str) -> datetime | None:
    if parts := re.fullmatch(r"(\d{4})[./-](\d\d?)[./-](\d\d?)(?!\d)(.*)", text.strip()):
        year, month, day, time = parts.groups()
        if int(month) > 12:
            return None  # dateutil would swap it with the day
        text = f"{year}-{month:0>2}-{day:0>2}{re.sub(r'^ +(?=[0-9]:)', ' 0', time)}"
        with suppress(ValueError):
            return datetime.fromisoformat(text)  # many times quicker
    elif not re.search("[A-Za-z]{3}", text):
        return None
    # dateutil takes "GMT+8" to mean eight hours behind.
    text = re.sub(r"(?:GMT|UTC)(?=[+-]\d)", "", text)
    with suppress(ValueError, OverflowError):
        # It also fills in what is missing, which shows when it is given two fillings.
        one, other = (parser.parse(text, default=day, tzinfos=_zone) for day in _DEFAULTS)
        return one if one == other else None
    return None


def _zone(name: str | None, offset: int | None) -> tz.tzoffset | None:
    if offset is None and name and name not in _ZONES:
        raise ValueError(name)  # such as CST, which is both Chicago and China
    if offset is None:
        return tz.tzoffset(name, _ZONES[name] * 3600) if name else None
    return tz.tzoffset(name, offset)
