"""Reading one row's cells as values. A blank cell, or a column that is not there, is None."""

import re
from collections.abc import Callable, Iterable, Mapping
from datetime import datetime
from decimal import Decimal
from functools import cache
from typing import TypeVar, cast

from babel.numbers import get_currency_precision

from deskhand.core.errors import InvalidInput
from deskhand.importing import dates, numbers
from deskhand.importing.columns import Columns
from deskhand.importing.headers import key_of
from deskhand.importing.job import BadRow, DecimalMark
from deskhand.importing.sheets import Figure

MAX_ID = 200  # characters

NOTHING = {"", "-", "--", "—", "n/a", "#n/a", "na", "null", "none", "nan", "\\n", "无"}
TRUTHS = {
    **dict.fromkeys(["true", "yes", "y", "t", "1", "x", "wahr", "vrai", "是", "有"], True),
    **dict.fromkeys(["false", "no", "n", "f", "0", "falsch", "faux", "否"], False),
}
_ROUNDED = re.compile(r"\d(?:[.,]\d+)?E\+\d\d", re.IGNORECASE)
_LARGEST_COUNT = 2_000_000_000
_MOST_REMEMBERED = 100_000
_places_of = cache(get_currency_precision)

T = TypeVar("T")


class Row:
    """A value that is wrong raises `BadRow`; one that an option must settle, `InvalidInput`."""

    __slots__ = ("_cells", "_places", "number", "table")

    def __init__(self, table: Columns, number: int, cells: list[str]) -> None:
        self.table = table
        self.number = number
        self._cells = cells
        self._places = table.header.places

    def text(self, column: str) -> str:
        place = self._places.get(column)
        return "" if place is None else self._cells[place].strip()

    def with_text(self, column: str, text: str) -> "Row":
        """The same row with one cell tidied, for an importer that knows more spellings."""
        cells = list(self._cells)
        cells[self._places[column]] = text
        return Row(self.table, self.number, cells)

    def others(self, among: Iterable[str] | None = None) -> dict[str, str]:
        """The filled cells of the columns that the layout does not know, by heading."""
        places = self.table.other_places
        cells = ((name, self._cells[places[name]]) for name in (places if among is None else among))
        return {name: type(text)(text.strip()) for name, text in cells if text.strip()}

    def bad(self, column: str, cause: str) -> BadRow:
        return BadRow(cause, self.table.heading(column))

    def need(self, column: str, value: T | None) -> T:
        if value is None or value == "":
            raise self.bad(column, "it is empty. Fill it in.")
        return value

    def id(self, column: str) -> str | None:
        """Text, without what spreadsheets put around it to keep its leading zeros."""
        text = self.text(column)
        if text[:1] in "='`":
            text = text[2:-1] if text.startswith('="') else text.lstrip("'`").strip()
        if text.endswith(".0") and text[:-2].isdecimal():
            text = text[:-2]  # as a data frame writes a column that has blanks
        if "+" in text and _ROUNDED.fullmatch(text):
            raise self._wrong(column, "was rounded by a spreadsheet. Format the column as text")
        if len(text) > MAX_ID:
            raise self._wrong(column, f"is longer than {MAX_ID} characters")
        return text or None

    def choice(self, column: str, meanings: Mapping[str, T]) -> T | None:
        """`meanings` is keyed by words in lower case, with no spaces or punctuation."""
        text = self.text(column)
        if (meaning := meanings.get(text)) is not None or text.lower() in NOTHING:
            return meaning
        if (meaning := meanings.get(key_of(text.removesuffix(".0")))) is None:
            first_words = {meaning: word for word, meaning in reversed(list(meanings.items()))}
            raise self._wrong(column, f"is not one of: {', '.join(sorted(first_words.values()))}")
        return meaning

    def flag(self, column: str, more: Mapping[str, bool] | None = None) -> bool | None:
        """`more` has further words for yes and no, written as for `choice`."""
        words = {**TRUTHS, **more} if more else TRUTHS
        return self.choice(column, words) if column in self._places else None

    def decimal(self, column: str, places: int | None = None) -> Decimal | None:
        """`places` is how many decimals such a value has, which tells what 1,999 is."""
        text = self.text(column)
        if text.lower() in NOTHING:
            return None
        if isinstance(self._cells[self._places[column]], Figure):
            return Decimal(text)
        values, _ = numbers.readings(text)
        if mark := self.table.job.decimal:
            values = {mark: values[mark]} if mark in values else {}
        if not values:
            raise self._wrong(column, "is not a number" + " with that --decimal" * bool(mark))
        if len(values) == 1 or values["."] == values[","]:
            return next(iter(values.values()))
        return values[self._decimal_mark(column, places)]

    def integer(self, column: str) -> int | None:
        text = self.text(column)
        if text.isdecimal() and len(text) < 10:
            return int(text)
        value = self.decimal(column, places=0)
        if value is not None and abs(value) > _LARGEST_COUNT:
            raise self._wrong(column, "is not a whole number below two billion")
        if value is not None and value % 1:
            raise self._wrong(column, "is not a whole number")
        return None if value is None else int(value)

    def money(self, column: str, currency: str | None) -> Decimal | None:
        """An amount that is not negative, and whose sign, if it has one, fits the currency."""
        return self._remembered(self._money, column, currency)

    def deduction(self, column: str, currency: str | None) -> Decimal | None:
        """As `money`, for a discount or a refund, which some files write with a minus sign."""
        return self._remembered(self._money, column, currency, True)

    def _money(
        self, column: str, currency: str | None, may_be_negative: bool = False
    ) -> Decimal | None:
        amount = self.decimal(column, _places_of(currency) if currency else 2)
        if amount is None:
            return None
        if amount < 0 and not may_be_negative:
            raise self._wrong(column, "is negative")
        sign = numbers.readings(self.text(column))[1]
        if sign and currency and currency not in (numbers.currencies_for(sign) or [currency]):
            raise self._wrong(column, f"is not in {currency}")
        return abs(amount)

    def currency(self, column: str, amount: str) -> str:
        """From its column, the sign or the heading of the column `amount`, or else the job."""
        default = self.table.job.currency
        if text := self.text(column):
            meant = numbers.currencies_for(text)
            if meant is None:
                raise self._wrong(column, "is not a currency. Write a code such as USD")
        else:
            bracketed = re.search(r"[(\[（](.+)[)\]）]", self.table.heading(amount))
            sign = numbers.readings(self.text(amount))[1] or (bracketed[1] if bracketed else "")
            meant = numbers.currencies_for(sign)
        if meant and len(meant) == 1:
            return meant[0]
        if default:
            return default
        if column in self._places and not text:
            raise self.bad(column, "it is empty. Fill it in, or give --currency.")
        if (usual := self.table.job.usual_currency) and usual in (meant or [usual]):
            self.table.job.report.note(
                f"The file leaves the currency open, so it is taken to be {usual}, as in all your "
                "earlier imports. If that is wrong, import it again with --currency CODE."
            )
            return usual
        raise self._unsettled(amount, "could be in several currencies", "--currency CODE")

    def time(self, column: str) -> datetime | None:
        return self._remembered(self._time, column)

    def _remembered(self, read: Callable[..., T | None], column: str, *more: object) -> T | None:
        """Prices and dates recur, and reading them is most of an import's work."""
        place = self._places.get(column)
        if place is None or not (cell := self._cells[place]):
            return None
        known, key = self.table.known_values, (place, cell, type(cell), more)
        if (value := known.get(key)) is None:
            if len(known) > _MOST_REMEMBERED:
                known.clear()
            value = known[key] = read(column, *more)
        return cast(T, value)

    def _time(self, column: str) -> datetime | None:
        text = self.text(column)
        if text.lower() in NOTHING:
            return None
        moments = dates.readings(text)
        moment = moments.get(None)
        if moment is None and (order := self.table.job.dates):
            moment = moments.get(order)
        elif moment is None:
            moment = self._day_or_month_first(column, moments.get("dmy"), moments.get("mdy"))
        if moment is None:
            raise self._wrong(column, "is not a date. Write it as 2026-03-25 or 2026-03-25 14:30")
        return moment if moment.tzinfo else moment.replace(tzinfo=self.table.job.zone)

    def _day_or_month_first(
        self, column: str, dmy: datetime | None, mdy: datetime | None
    ) -> datetime | None:
        if not dmy or not mdy or dmy == mdy:
            return dmy or mdy
        shown = self.table.orders_shown
        if shown == {"mdy"}:
            return mdy
        if shown == {"dmy"} or (not shown and "." in self.text(column)[:3]):
            return dmy  # nobody writes the month first with dots
        doubt = f"could be {dmy.day} {dmy:%B} or {mdy.day} {mdy:%B}"
        raise self._unsettled(column, doubt, "--dates dmy or --dates mdy")

    def _decimal_mark(self, column: str, places: int | None) -> DecimalMark:
        """For a number with one mark and three digits after it."""
        shown = self.table.marks_shown
        if len(shown) == 1:
            return next(iter(shown))
        if not shown:
            has_comma = "," in self.text(column)
            if places is not None and places < 3:
                if has_comma and self.table.header.sheet.delimiter != ";":
                    return "."
            elif self.table.header.sheet.delimiter == ",":
                return "."
        doubt = "could have a decimal mark or a thousands mark"
        raise self._unsettled(column, doubt, "--decimal point or --decimal comma")

    def _wrong(self, column: str, cause: str) -> BadRow:
        return self.bad(column, f"{self.text(column)[:60]!r} {cause}.")

    def _unsettled(self, column: str, doubt: str, option: str) -> InvalidInput:
        return InvalidInput(
            f"{self.table.job.path}, row {self.number}, {self.table.heading(column)}: "
            f"{self.text(column)[:60]!r} {doubt}. Nothing was imported. Say which with {option}."
        )
