"""What one row of each table means. A row that names something unknown is refused."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from datetime import datetime, time, timedelta
from decimal import Decimal

from babel.dates import get_day_names
from dateutil.parser import ParserError, parse

from deskhand import Json
from deskhand.packs.workshop.repair_names import pattern_for
from deskhand.packs.workshop.vehicles import Texts, bare
from deskhand.sdk.importing import Row, is_blank, key_of
from deskhand.sdk.money import exact
from deskhand.sdk.text import Language, locale_of, normalise

_UNITS = {"km": "km", "kilometres": "km", "kilometers": "km", "公里": "km"}
_UNITS |= {"miles": "miles", "mi": "miles", "英里": "miles"}
_MOST_HOURS = 1000


@dataclass
class Rows:
    """`known` has the ids so far, by kind and then by the spelling that they are compared in."""

    language: Language
    currency: str
    known: dict[str, dict[str, str]] = field(default_factory=dict)
    vins: dict[str, str] = field(default_factory=dict)  # the plate of each

    def terms(self, row: Row) -> Json:
        has_own = row.text("currency") or row.table.job.currency or not self.currency
        currency = row.currency("currency", "labour_rate") if has_own else self.currency
        opens, closes = _clock(row, "opens"), _clock(row, "closes")
        if closes <= opens:
            raise row.bad("closes", "it is not after the opening time. Write one such as 17:30.")
        return {
            "labour_rate": row.need("labour_rate", row.money("labour_rate", currency)),
            "money": currency,
            "opens": opens.isoformat(),
            "closes": closes.isoformat(),
            "days": tuple(self._days(row)),
            "distance_unit": row.choice("distance_unit", _UNITS) or "km",
        }

    def vehicles(self, row: Row) -> Json:
        plate, year = self._own(row, "plate", "plate"), row.integer("year")
        vin = None if is_blank(row.text("vin")) else bare(row.id("vin") or "")
        if vin and self.vins.setdefault(vin, plate) != plate:
            raise row.bad("vin", f"{self.vins[vin]} has it too.")
        if year is not None and not 1885 < year < 2200:
            raise row.bad("year", f"{year} is not a year. Write all four digits.")
        return {
            "plate": plate,
            "make": row.need("make", row.text("make")),
            "model": row.need("model", row.id("model")),
            "year": year,
            "vin": vin,
            "platform": "" if is_blank(row.text("platform")) else row.text("platform"),
            "mileage": _count(row, "mileage"),
            "fault_codes": [
                code for some in _list(row, "fault_codes") for code in some.upper().split()
            ],
        }

    def history(self, row: Row) -> Json:
        return {
            "plate": self._other(row, "plate", "plate"),
            "at": row.need("date", row.time("date")).isoformat(),
            "text": row.need("work", row.text("work")),
        }

    def operations(self, row: Row) -> Json:
        code, hours = self._own(row, "code", "operation"), row.need("hours", row.decimal("hours"))
        if not 0 < hours <= _MOST_HOURS:
            raise row.bad("hours", f"it must be above 0, and at most {_MOST_HOURS}.")
        return {
            "code": code,
            "name": self._texts(row, "name"),
            "hours": hours,
            "trade": "" if is_blank(row.text("trade")) else spelling("trade", row.text("trade")),
            "labour": self._price(row, "labour"),
            "per_item": row.flag("per_item"),
            "also_called": _pattern(_list(row, "also_called")),
        }

    def parts(self, row: Row) -> Json:
        absent = [one for one in ("name", "price", "stock") if one not in row.table.header.places]
        if absent and not self.id_of("part", row.need("sku", row.id("sku"))):
            raise row.bad("sku", f"it is a new part, so it needs a {' and a '.join(absent)}.")
        return {
            "sku": self._own(row, "sku", "part"),
            "name": None if "name" in absent else self._texts(row, "name"),
            "price": None if "price" in absent else row.need("price", self._price(row, "price")),
            "stock": None if "stock" in absent else row.need("stock", _count(row, "stock")),
            "lead_days": _count(row, "lead_days"),
            "substitutes": _list(row, "substitutes"),
        }

    def operation_parts(self, row: Row) -> Json:
        if (quantity := _count(row, "quantity")) == 0:
            raise row.bad("quantity", "it is 0. Leave the row out.")
        return {
            "operation": self._other(row, "operation", "operation"),
            "sku": self._other(row, "sku", "part"),
            "count": quantity or 1,
            "platforms": tuple(_list(row, "fits")) or ("*",),
        }

    def technicians(self, row: Row) -> Json:
        until = row.time("away_until")
        if until and until.time() == time():  # a day of leave lasts until its end
            until += timedelta(days=1)
        return {
            "key": self._own(row, "id" if row.text("id") else "name", "technician"),
            "name": self._texts(row, "name"),
            "trades": [trade.casefold() for trade in _list(row, "trades")],
            "account": None if is_blank(row.text("account")) else row.text("account"),
            "away_until": until and until.isoformat(),
        }

    def bays(self, row: Row) -> Json:
        return {"id": self._own(row, "bay", "bay")}

    def fault_codes(self, row: Row) -> Json:
        code = row.need("code", row.id("code")).upper()
        return {"code": code, "meaning": self._texts(row, "meaning")}

    def known_faults(self, row: Row) -> Json:
        symptoms = row.need("symptoms", _pattern(_list(row, "symptoms")))
        repairs = row.need("repairs", _list(row, "repairs") or None)
        return {
            "rank": row.number,
            "cause": self._texts(row, "cause"),
            "cues": symptoms,
            "signs": symptoms,
            "repairs": [self._other(row, "repairs", "operation", code) for code in repairs],
        }

    def id_of(self, kind: str, text: str) -> str | None:
        return self.known[kind].get(spelling(kind, text))

    def _own(self, row: Row, column: str, kind: str) -> str:
        """As it was first written, so that another spelling makes no second record."""
        text = normalise(row.need(column, None if is_blank(row.text(column)) else row.id(column)))
        return self.known[kind].setdefault(spelling(kind, text), text)

    def _other(self, row: Row, column: str, kind: str, text: str | None = None) -> str:
        text = text or row.need(column, row.id(column))
        if (found := self.id_of(kind, text)) is None:
            raise row.bad(column, f"there is no {kind} {text[:60]!r}. Add it, or correct this.")
        return found

    def _texts(self, row: Row, column: str) -> Texts:
        return {self.language: " ".join(row.need(column, row.text(column)).split())}

    def _price(self, row: Row, column: str) -> Decimal | None:
        amount = row.money(column, self.currency)
        return None if amount is None else exact(amount, self.currency)

    def _days(self, row: Row) -> list[int]:
        """Such as "Mon-Fri, Sat", in English, Chinese or the shop's language. Blank is every day."""
        numbers = {
            key_of(name): day + 1
            for language in (self.language, "zh", "en")
            for width in ("wide", "abbreviated")
            for day, name in get_day_names(width, locale=locale_of(language)).items()
        } | {str(day): day for day in range(1, 8)}
        days: set[int] = set()
        for part in _list(row, "days") or ["1-7"]:
            ends = [numbers.get(key_of(end), 0) for end in re.split(r"[-–~至到]| to ", part)]
            if 0 in ends or ends[2:]:
                raise row.bad("days", f"{part[:60]!r} is not a day. Write days as Mon-Fri, Sat.")
            days |= {(ends[0] + n - 1) % 7 + 1 for n in range((ends[-1] - ends[0]) % 7 + 1)}
        return sorted(days)


def spelling(kind: str, text: str) -> str:
    return bare(normalise(text)) if kind == "plate" else normalise(text).casefold()


def _list(row: Row, column: str) -> list[str]:
    parts = (part.strip() for part in re.split(r"[,;|、\n]", normalise(row.text(column))))
    return [] if is_blank(row.text(column)) else list(dict.fromkeys(filter(None, parts)))


def _pattern(names: Iterable[str]) -> str:
    return "|".join(map(pattern_for, sorted(names, key=len, reverse=True)))


def _count(row: Row, column: str) -> int | None:
    if (count := row.integer(column)) is not None and count < 0:
        raise row.bad(column, f"{count} is negative.")
    return count


def _clock(row: Row, column: str) -> time:
    text = normalise(row.need(column, row.text(column)))
    clock = re.sub(r"^(\d\d?)(?:\.([0-5]\d))?$", lambda m: f"{m[1]}:{m[2] or '00'}", text)
    try:
        if re.search(r":|[ap]\.?m", clock, re.IGNORECASE):
            return parse(clock, default=datetime.min).time()  # noqa: DTZ901
    except (ParserError, OverflowError):
        pass
    raise row.bad(column, f"{text[:60]!r} is not a time of day. Write one such as 17:30.")
