"""Reading a shop's hours, to say when staff are next there.

A wrong promise is worse than none, so hours with any word that is not understood give no answer.
"""

import re
import unicodedata
from datetime import datetime, time, timedelta
from functools import cache

from babel.dates import get_day_names

Span = tuple[timedelta, timedelta]  # from midnight; a night shift ends after 24 hours
Week = dict[int, list[Span]]  # by weekday, with Monday as 0

_ALL = tuple(range(7))
_OTHER_NAMES = {
    "weekday|weekdays|workdays|工作日|平日": _ALL[:5],
    "weekend|weekends|周末": _ALL[5:],
    "daily|every day|everyday|每天|每日": _ALL,
    "tues": (1,),
    "thur|thurs": (3,),
    "周天|星期天": (6,),
}
_TO = r" ?(?:[-–—~_至到]|to|through|until|bis)+ ?"
_TIME = r"(\d{1,2})(?:[:.](\d\d)|点)? ?(am|pm)?"
_FILLER = r"[\s,;:.&_、。]+|and\b|from\b|open\b"
_NOON, _DAY = timedelta(hours=12), timedelta(days=1)
_EARLIEST_MORNING = timedelta(hours=6)  # of a time that may be on a twelve-hour clock


def next_opening(hours: str, now: datetime) -> datetime | None:
    """None if staff are there now, or the hours cannot be read. `now` is in the shop's zone."""
    week = week_of(hours) or {}
    midnight = datetime.combine(now.date(), time(), now.tzinfo)
    days = [midnight + ahead * _DAY for ahead in range(-1, 8)]
    spans = [(day + start, day + end) for day in days for start, end in week.get(day.weekday(), ())]
    if any(start <= now < end for start, end in spans):
        return None
    return min((start for start, _ in spans if start > now), default=None)


def week_of(hours: str) -> Week | None:
    """Days come before their times, and a day that is named again takes its later times."""
    names = _day_names()
    name = f"({'|'.join(sorted(map(re.escape, names), key=len, reverse=True))})(?![a-z])"
    text = unicodedata.normalize("NFKC", hours).casefold()
    week: Week = {}
    days: list[int] = []
    spans: list[Span] | None = None  # of those days, once they have any
    while text:
        if found := re.match(rf"{name}(?:\.?{_TO}{name})?", text):
            days, spans = (days if spans is None else []), None
            first, last = names[found[1]], names[found[2] or found[1]]
            days += [(first[0] + n) % 7 for n in range((last[-1] - first[0]) % 7 + 1)]
        elif found := re.match(rf"{_TIME}{_TO}{_TIME}|closed|休息", text):
            if spans is None:
                spans = []
                week |= dict.fromkeys(days or _ALL, spans)
            if found[1]:
                if (span := _span(found, spans)) is None:
                    return None
                spans.append(span)
        elif not (found := re.match(_FILLER, text)):
            return None
        text = text[found.end() :]
    return week if spans is not None else None


def _span(found: re.Match[str], earlier: list[Span]) -> Span | None:
    """In "9-12, 2-5", the afternoon goes without saying."""
    start, end = _moment(*found.group(1, 2, 3)), _moment(*found.group(4, 5, 6))
    is_start_sure = found[3] or found[1].startswith("0") or start > _NOON
    is_end_sure = found[6] or found[4].startswith("0") or end >= _NOON + timedelta(hours=1)
    if not is_start_sure and earlier and start < earlier[-1][1]:
        start += _NOON
    elif not is_start_sure and start < _EARLIEST_MORNING:
        return None
    if end <= start:
        end += _DAY if is_end_sure or end + _NOON <= start else _NOON
    return (start, end) if start < _DAY and end <= start + _DAY else None


def _moment(hour: str, minute: str | None, half: str | None) -> timedelta:
    hours = int(hour) % 12 + 12 * (half == "pm") if half else int(hour)
    return timedelta(hours=hours, minutes=int(minute or 0))


@cache
def _day_names() -> dict[str, tuple[int, ...]]:
    names = {name: days for listed, days in _OTHER_NAMES.items() for name in listed.split("|")}
    for language in ("de", "es", "fr", "ja", "zh", "en"):
        for width in ("wide", "abbreviated"):
            for day, name in get_day_names(width, locale=language).items():
                names[name.casefold().rstrip(".")] = (day,)
    return names | {f"{name.lower()}s": (day,) for day, name in get_day_names(locale="en").items()}
