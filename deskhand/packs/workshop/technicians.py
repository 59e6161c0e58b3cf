"""The workshop's floor: its opening hours, its technicians, and who takes which repair."""

import re
from collections.abc import Collection, Mapping, Sequence
from datetime import datetime, time, timedelta, tzinfo
from decimal import Decimal
from math import inf

from pydantic import BaseModel, Field

from deskhand import Queryable
from deskhand.packs.workshop.vehicles import Texts
from deskhand.sdk.pages import name_key

INSPECTION_HOURS = Decimal("0.5")
HAND_OVER_HOURS = Decimal("0.5")  # washing the car and making out the bill


class Terms(BaseModel):
    labour_rate: Decimal
    currency: str
    opens: time
    closes: time
    days: list[int] = Field(default_factory=lambda: [*range(1, 8)])  # Monday is 1
    distance_unit: str = "km"

    def after(self, start: datetime, hours: Decimal, zone: tzinfo) -> datetime:
        """When that many hours of opening time have passed."""
        moment = start.astimezone(zone).replace(second=0, microsecond=0)
        left = timedelta(hours=float(hours))
        while True:
            opens, closes = (datetime.combine(moment, at, zone) for at in (self.opens, self.closes))
            if moment.isoweekday() in self.days:
                moment = min(max(moment, opens), closes)
                if moment + left <= closes:
                    return moment + left
                left -= closes - moment
            moment = opens + timedelta(days=1)


class Technician(BaseModel):
    id: str
    name: Texts
    trades: list[str]  # none means all
    account: str | None = None
    is_retired: bool = False
    is_away: bool = False
    is_busy: bool = False

    def does(self, trade: str) -> bool:
        return not (trade and self.trades) or trade in self.trades

    def is_called(self, name: str) -> bool:
        own = filter(None, (self.id, self.account, *self.name.values()))
        return name_key(name) in map(name_key, own)

    def signs_in_as(self, name: str) -> bool:
        return name_key(name) == name_key(self.account) if self.account else self.is_called(name)

    def named_in(self, text: str) -> re.Match[str] | None:
        own = (*([] if self.id.isdecimal() else [self.id]), *self.name.values())
        names = "|".join(map(re.escape, sorted(own, key=len, reverse=True)))
        # Left outside the name, the "have" of "have T01 replace…" would be read as a question.
        return re.search(rf"(?<![a-z0-9])(?:have )?(?:{names})(?![a-z0-9])", text, re.IGNORECASE)


async def terms(db: Queryable) -> Terms:
    [row] = await db.fetch("SELECT * FROM workshop.terms")
    return Terms(**row)


async def technicians(db: Queryable) -> list[Technician]:
    """Those who have left are here too, and count as away."""
    rows = await db.fetch(
        """
        SELECT *,
            is_retired
            OR EXISTS (SELECT FROM workshop.leave WHERE technician = t.id AND during @> now()) AS is_away,
            EXISTS (SELECT FROM workshop.jobs WHERE technician = t.id AND outcome IS NULL) AS is_busy
        FROM workshop.technicians t ORDER BY id
        """
    )
    return [Technician(**row) for row in rows]


def crew_for(
    trades: Sequence[str], free: Sequence[Technician], preferred: Collection[str] = ()
) -> Mapping[str, Technician] | None:
    """A technician for each trade, or None if one has nobody.

    Repairs of different trades are independent, so each trade gets its own technician where it can.
    The narrowest is taken, which keeps the all-rounders free.
    """
    able = {trade: [one for one in free if one.does(trade)] for trade in trades}
    if not all(able.values()):
        return None
    crew: dict[str, Technician] = {}
    for trade in sorted(able, key=lambda trade: len(able[trade])):
        crew[trade] = min(
            able[trade],
            key=lambda t: (t in crew.values(), t.id not in preferred, len(t.trades) or inf),
        )
    return crew
