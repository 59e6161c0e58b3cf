from datetime import datetime
from zoneinfo import ZoneInfo

import pytest

from deskhand.core.hours import next_opening

OFFICE = "Monday to Friday, 9:00-17:00"


def march(day_and_time):
    """In 2026 the 23rd is a Monday, and the clocks go forward on the 29th."""
    moment = datetime.fromisoformat(f"2026-03-{day_and_time}")
    return moment.replace(tzinfo=ZoneInfo("Europe/Berlin"))


@pytest.mark.parametrize(
    ("hours", "now", "back"),
    [
        (OFFICE, "23 08:59", "23 09:00"),
        (OFFICE, "23 09:00", None),
        (OFFICE, "27 17:00", "30 09:00"),
        ("weekdays: 9:00-18:00; saturday: 10:00-14:00", "27 20:00", "28 10:00"),
        ("Weekdays 9 to 5", "24 16:30", None),
        ("Weekdays 9 to 5", "24 17:30", "25 09:00"),
        ("mon: 9-12, 2-5; sun: closed", "23 12:30", "23 14:00"),
        ("mon: 9-12, 2-5; sun: closed", "23 17:00", "30 09:00"),
        ("Tues & Thurs 10am–2:30pm", "24 14:30", "26 10:00"),
        ("daily 8-20; Sundays closed", "28 21:00", "30 08:00"),
        ("Fri-Mon 22:00-06:00", "24 05:00", None),
        ("Fri-Mon 22:00-06:00", "24 06:00", "27 22:00"),
        ("00:00-24:00", "25 23:59", None),
        ("周一至周五 9:00-18:00，周末休息", "28 10:00", "30 09:00"),
        ("每天9点到21点", "28 22:00", "29 09:00"),
        ("Montag bis Freitag 9-17", "28 10:00", "30 09:00"),
    ],
)
def test_when_staff_are_next_there(hours, now, back):
    assert next_opening(hours, march(now)) == (back and march(back))


@pytest.mark.parametrize(
    "hours",
    ["", "Office hours", "Mon-Fri 9-5 PST", "Mon 2-5", "9-5 Mon-Fri", "Mon 25-26", "closed"],
)
def test_hours_that_are_not_wholly_understood_promise_nothing(hours):
    assert next_opening(hours, march("29 03:30")) is None
