"""`import rates`: a table of exchange rates, in the layouts that banks and rate services publish."""

import math
import re
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date, datetime
from decimal import Decimal
from functools import cache
from statistics import median
from xml.etree.ElementTree import ParseError

from babel.numbers import is_currency, list_currencies
from defusedxml.ElementTree import fromstring

from deskhand import Context, InvalidInput
from deskhand.packs.market.pricing.rates import (
    SUSPECT,
    USD,
    Rate,
    current_rates,
    drift,
    sample_rates,
    store_rates,
)
from deskhand.sdk.files import parse_json, read_text
from deskhand.sdk.importing import Job, Layout, Row, Table, moment_in, open_table

PLAUSIBLE = math.log(1.35)  # for a file's typical rate, against the stored one

_DATES = [
    "date",
    "as of",
    "day",
    "time period",
    "effective date",
    "record date",
    "日期",
    "发布日期",
]
_LONG = Layout(
    name="a row for each currency",
    columns={
        "currency": [
            "currency code",
            "code",
            "iso code",
            "currency",
            "quote",
            "target",
            "to",
            "币种",
            "货币",
        ],
        "usd": ["usd per unit", "rate to usd", "to usd", "in usd", "usd rate", "usd value", "美元"],
        "per_usd": ["per usd", "units per usd", "rate per usd", "from usd"],
        "rate": ["rate", "exchange rate", "value", "obs value", "mid", "汇率", "中间价"],
        "base": ["base", "base currency", "from", "currency denom", "基准货币"],
        "units": ["units", "unit", "amount", "nominal", "单位"],
        "date": _DATES,
        "source": ["source", "来源"],
    },
    required=["currency"],
    numbers=["usd", "per_usd", "rate"],
    dates=["date"],
)


@dataclass(frozen=True)
class Quote:
    """One unit of `base` buys `rate` of `currency`. A base of None is one that the file leaves out."""

    currency: str
    rate: Decimal
    base: str | None
    day: date | None
    source: str = ""


async def import_rates(ctx: Context, job: Job) -> int:
    """A currency that the file lacks keeps the rate that it had, with that rate's date."""
    quotes = sorted(_quotes(job), key=lambda quote: quote.day or date.min)
    if not quotes:
        raise InvalidInput(f"{job.path} holds no rate. See docs/market.md for the layouts.")
    old = await current_rates(ctx.db)
    today = ctx.now.astimezone(job.zone).date()
    rates = _in_dollars(_settled(quotes, job, sample_rates() | old), job, today)
    if any(quote.day is None for quote in quotes):
        job.report.note(f"Rates with no date are dated today, {today}. Add a column `date`.")
    if kept := sorted(old.keys() - rates.keys() - {USD}):
        job.report.note(f"These keep their earlier rates: {', '.join(kept)}.")
    if odd := [c for c in rates if c in old and drift(rates[c].usd, old[c].usd) > SUSPECT]:
        job.report.note(f"These differ greatly from before, so check them: {', '.join(odd)}.")
    await store_rates(ctx.db, rates.values())
    return len(rates)


def _quotes(job: Job) -> Iterator[Quote]:
    if job.path.suffix.lower() == ".json":
        yield from _from_json(job)
    elif job.path.suffix.lower() == ".xml":
        yield from _from_ecb_xml(job)
    else:
        with open_table(job, [_LONG, _wide()]) as table:
            if (
                table.layout is _LONG
                and not {"usd", "per_usd", "rate"} & table.header.places.keys()
            ):
                raise InvalidInput(f"{job.path} has no column of rates. Name one usd or per_usd.")
            if table.layout is not _LONG:
                _report_misspelt_columns(job, table)
            for quotes in table.read(_from_long_row if table.layout is _LONG else _from_wide_row):
                yield from quotes


@cache
def _wide() -> Layout:
    codes = sorted(list_currencies())
    columns = {"date": _DATES} | {code: [code] for code in codes}
    name = "a column for each currency"
    return Layout(name=name, columns=columns, required=["date"], numbers=codes, dates=["date"])


def _report_misspelt_columns(job: Job, table: Table) -> None:
    headings = table.header.headings
    known = {headings[place] for place in table.header.places.values()}
    known |= {heading.strip().upper() for heading in job.ignored}
    for heading in headings:
        if re.fullmatch("[A-Z]{3}", heading) and heading not in known and not is_currency(heading):
            job.report.problem(None, f"the column {_no_currency(heading)}")


def _from_wide_row(row: Row) -> list[Quote]:
    day = _day(row.time("date"))
    rates = ((code, row.decimal(code)) for code in row.table.header.places if code != "date")
    return [Quote(code, rate, None, day) for code, rate in rates if rate and rate > 0]


def _from_long_row(row: Row) -> list[Quote]:
    currency, base = (row.text(name).upper() for name in ("currency", "base"))
    for name, code in (("currency", currency), ("base", base or USD)):
        if not is_currency(code):
            raise row.bad(name, _no_currency(code))
    column = next((name for name in ("usd", "per_usd") if row.text(name)), "rate")
    rate, units = row.need(column, row.decimal(column)), row.decimal("units") or 1
    if rate <= 0 or units < 0:
        raise row.bad(column, "it must be above zero.")
    when, source = _day(row.time("date")), row.text("source")[:100]
    if column == "usd":
        return [Quote(USD, rate / units, currency, when, source)]
    return [
        Quote(currency, rate / units, USD if column == "per_usd" else base or None, when, source)
    ]


def _from_json(job: Job) -> Iterator[Quote]:
    data = parse_json(read_text(job.path), job.path)
    fields = data if isinstance(data, dict) else {}
    rates = fields.get("rates") or fields.get("conversion_rates")
    if not isinstance(rates, dict):
        raise InvalidInput(
            f'{job.path} needs an object: {{"base": "USD", "rates": {{"EUR": 0.9}}}}.'
        )
    base = str(fields.get("base") or fields.get("base_code") or "").upper() or None
    if base and not is_currency(base):
        raise InvalidInput(f"{job.path}: the base {_no_currency(base)}")
    when = next(filter(None, map(fields.get, ("date", "timestamp", "time_last_update_unix"))), "")
    day = _day(moment_in(str(when)))
    for code, rate in rates.items():
        yield from _checked(job, code, rate, base, day, str(fields.get("source") or "")[:100])


def _from_ecb_xml(job: Job) -> Iterator[Quote]:
    try:
        root = fromstring(read_text(job.path))
    except (ParseError, ValueError) as error:
        raise InvalidInput(f"{job.path} is not valid XML: {error}.") from None
    for cube in root.iterfind(".//*[@time]"):
        day = _day(moment_in(cube.attrib["time"]))
        for one in cube:
            yield from _checked(job, one.get("currency", ""), one.get("rate"), "EUR", day)


def _checked(
    job: Job, code: str, rate: object, base: str | None, day: date | None, source: str = ""
) -> Iterator[Quote]:
    is_number = re.fullmatch(r"\d+(?:\.\d+)?(?:e[-+]?\d\d?)?", str(rate))
    if is_currency(code.upper()) and is_number and Decimal(str(rate)):
        yield Quote(code.upper(), Decimal(str(rate)), base, day, source)
    else:
        job.report.problem(None, "it needs a currency's code and a rate above zero.", code[:40])


def _no_currency(code: str) -> str:
    return f"{code[:40]!r} is not a currency's code, such as EUR."


def _settled(quotes: list[Quote], job: Job, old: dict[str, Rate]) -> list[Quote]:
    """Where a file names no base, known rates, however rough, show which reading is the sane one."""
    bare = list({q.currency: q for q in quotes if q.base is None}.values())
    if not bare:
        return quotes
    readings = {
        f"units for one {base}" if forward else f"{base} for one unit": [
            Quote(q.currency, q.rate, base, q.day, q.source)
            if forward
            else Quote(base, q.rate, q.currency, q.day, q.source)
            for q in bare
        ]
        for base in ([job.currency] if job.currency else [USD, "EUR"])
        for forward in (True, False)
        # A table in euros has the dollar in it, and not at 1.
        if job.currency or (base == USD) == all(q.rate == 1 for q in bare if q.currency == USD)
    }

    def misfit(reading: list[Quote]) -> float:
        known = (q for q in reading if q.currency in old and q.base in old and q.base != q.currency)
        drifts = [drift(q.rate, old[str(q.base)].usd / old[q.currency].usd) for q in known]
        return median(drifts) if drifts else math.inf

    best, other = sorted(readings, key=lambda name: misfit(readings[name]))
    if not misfit(readings[best]) < min(PLAUSIBLE, misfit(readings[other]) / 2):
        raise InvalidInput(
            f"{job.path} does not say whether its rates are {best} or {other}. Name the column "
            "usd or per_usd, add a column `base`, or give the base with --currency."
        )
    job.report.note(f"The rates were read as {best}.")
    return [*(quote for quote in quotes if quote.base), *readings[best]]


def _in_dollars(quotes: list[Quote], job: Job, today: date) -> dict[str, Rate]:
    """The latest quote of each pair stands. A cross rate goes through its base."""
    latest = list({(quote.base, quote.currency): quote for quote in quotes}.values())
    worth, rates = {USD: Decimal(1)}, {}
    for quote in (*latest, *latest):
        base = str(quote.base)
        if base in worth and quote.currency not in worth:
            code, usd = quote.currency, worth[base] / quote.rate
        elif quote.currency in worth and base not in worth:
            code, usd = base, worth[quote.currency] * quote.rate
        else:
            continue
        worth[code], source = usd, quote.source or job.path.name
        rates[code] = Rate(currency=code, usd=usd, as_of=quote.day or today, source=source)
    if not rates:
        raise InvalidInput(f"{job.path} ties no currency to the US dollar. Add a rate for USD.")
    for code in sorted({quote.currency for quote in latest} - worth.keys()):
        job.report.problem(None, "no rate ties it to the US dollar.", code)
    return rates


def _day(moment: datetime | None) -> date | None:
    return moment.date() if moment else None
