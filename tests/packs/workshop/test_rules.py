"""The pack's pure rules: plans, crews and promised times."""

from datetime import datetime, time
from decimal import Decimal
from zoneinfo import ZoneInfo

import pytest

from deskhand.core.errors import InvalidPlan
from deskhand.core.plans.plan import Plan
from deskhand.core.plans.validation import validate
from deskhand.packs.loading.registry import Registry
from deskhand.packs.workshop.technicians import Technician, Terms, crew_for
from deskhand.settings import Settings

ZONE = ZoneInfo("Asia/Shanghai")

STEPS = {
    "o": {"tool": "create_work_order", "args": {"vehicle": "Q5", "repairs": ["battery"]}},
    "c": {"tool": "check_parts", "args": {"order_id": "$o.order_id"}},
    "a": {"tool": "assign_job", "args": {"order_id": "$c.order_id"}},
    "p": {"tool": "pick_parts", "args": {"order_id": "$a.order_id"}},
    "w": {
        "tool": "record_work",
        "args": {"order_id": "$p.order_id", "technician": "$a.technician", "bay": "$a.bay"},
    },
    "i": {"tool": "inspect_work", "args": {"order_id": "$w.order_id"}},
}


@pytest.fixture(scope="module")
def tasks_of():
    toolbox = Registry(Settings())["workshop"].toolbox

    def validated(**changes):
        steps = [
            {"id": name, **STEPS.get(name, {}), **changes.get(name, {})}
            for name in STEPS | changes
            if changes.get(name, {}) is not None
        ]
        return validate(Plan.parse({"steps": steps}).steps, toolbox)

    return validated


def test_no_plan_can_make_a_stage_skippable(tasks_of):
    assert {task.on_failure for task in tasks_of(p={"on_failure": "skip"})} == {"replan"}


@pytest.mark.parametrize(
    ("changes", "problem"),
    [
        ({"i": None}, "it leaves out inspect_work"),
        ({"c": None, "a": {"args": {"order_id": "$o.order_id"}}}, "it leaves out check_parts"),
        ({"a": {"args": {"order_id": "$o.order_id"}}}, "assign_job must follow check_parts"),
        ({"i": {"args": {"order_id": "$p.order_id"}}}, "inspect_work must follow record_work"),
        ({"i": {"when": {"ref": "$w.by", "equals": "x"}}}, "can have no `when`"),
        (
            {"c": {"args": {"order_id": "WO-1"}, "depends_on": ["o"]}},
            "order_id must be a reference",
        ),
        ({"w": {"args": STEPS["w"]["args"] | {"bay": "B1"}}}, "bay must be a reference"),
        ({"o": {"args": STEPS["o"]["args"] | {"order_id": "WO-1"}}}, "at no other time"),
        ({"o2": STEPS["o"]}, "a plan carries one work order"),
    ],
)
def test_a_plan_that_skips_or_misorders_a_stage_is_rejected(tasks_of, changes, problem):
    with pytest.raises(InvalidPlan, match=problem):
        tasks_of(**changes)


@pytest.mark.parametrize(
    ("trades", "free", "crew"),
    [
        ("b", ["be", "b"], ["b"]),
        ("be", ["be", "b"], ["b", "be"]),
        ("be", ["be"], ["be", "be"]),
        ("be", ["b"], None),
    ],
)
def test_each_trade_gets_the_narrowest_free_technician_and_its_own_if_it_can(trades, free, crew):
    found = crew_for(trades, [Technician(id=own, name={}, trades=list(own)) for own in free])
    assert (found and [found[trade].id for trade in trades]) == crew


@pytest.mark.parametrize(
    ("start", "hours", "end"),
    [
        ((1, 9), 2, (1, 11)),
        ((1, 16), 2, (1, 18)),
        ((1, 17), 2, (2, 9)),
        ((1, 5), 1, (1, 9)),
        ((1, 22), 11, (3, 9)),
        ((5, 17), 2, (8, 9)),
    ],
)
def test_a_promised_time_counts_only_opening_hours(start, hours, end):
    terms = Terms(
        labour_rate=1, currency="CNY", opens=time(8), closes=time(18), days=[1, 2, 3, 4, 5]
    )
    start, end = (datetime(2026, 6, *at, tzinfo=ZONE) for at in (start, end))
    assert terms.after(start, Decimal(hours), ZONE) == end
