"""`import listings`: any marketplace's export, by the usual names of its columns."""

import json
import re
from collections.abc import Callable, Iterator
from decimal import Decimal
from typing import Any, TypeVar

from deskhand import Context, InvalidInput
from deskhand.packs.market.glossary import FOLDER
from deskhand.packs.market.listings.storage import Listing, platform_name, store_listings
from deskhand.packs.market.platforms import has_real_listings
from deskhand.packs.market.pricing.rates import SAMPLE
from deskhand.packs.market.pricing.refresh import wants_rates
from deskhand.sdk.files import read_yaml
from deskhand.sdk.importing import BadRow, Job, Layout, Row, open_table
from deskhand.sdk.text import clean, digest, jsonable, normalise

T = TypeVar("T")

MAX_PLATFORM = 40  # characters

_NOTHING = ("", "-", "null", "none", "n/a", "na", "nan", "[]", "{}", "无")
_NO_BRAND = re.compile(
    r"no ?brand|unbranded|generic|gen[eé]rico|sin marca|sem marca|tidak ada merek|others?|oem"
    r"|无品牌|其他|ไม่มียี่ห้อ.*|does not apply|\W*",
    re.IGNORECASE,
)
_SOLD_OUT = re.compile(
    r"(?:false|no|n|否|0(?:\.0+)?)$|.*(?:out.?of.?stock|sold.?out|unavailable|[缺无]货|售罄)"
)
_RANGE = re.compile(r"^(?P<sign>\D{0,4})\d[\d.,]* ?\D?(?:[-–~]|to) ?(?P<other>\D{0,4})(?=\d)")
_CONTROL = re.compile(r"\x1b\[[\d;]*m|[\x01-\x08\x0e-\x1f\x7f]")  # these would reach a terminal
_COUNT = re.compile(r"(\d[\d,. ]*)\s*(k|m\b|rb|mil\b|万|w\b|千)?", re.IGNORECASE)
_SCALES = {"k": 1000, "rb": 1000, "mil": 1000, "千": 1000, "万": 10_000, "w": 10_000, "m": 10**6}


async def import_listings(ctx: Context, job: Job) -> int:
    names = read_yaml(FOLDER / "columns.yaml")
    layout = Layout(
        name="listings",
        columns={name: headings.split(", ") for name, headings in names.items()},
        required=["title", "price"],
        numbers=["price", "list_price"],
    )
    with open_table(job, [layout]) as table:
        if not platform_name(job.platform or "") and "platform" not in table.header.places:
            raise InvalidInput(f"{job.path} does not name its marketplace. Give --platform NAME.")
        if len(job.platform or "") > MAX_PLATFORM:
            raise InvalidInput(f"--platform takes at most {MAX_PLATFORM} characters. Shorten it.")
        rows = 0

        def counted() -> Iterator[Listing]:
            nonlocal rows
            for rows, listing in enumerate(table.read(_listing), 1):  # noqa: B007
                yield listing

        stored = await store_listings(ctx.db, counted())
    if stored < rows:
        job.report.note(f"{rows - stored:,} rows repeat an earlier row's listing. The last stands.")
    if await has_real_listings(ctx.db):
        await ctx.db.execute("DELETE FROM market.rates WHERE source = $1", SAMPLE)
    unknown = await ctx.db.fetchval(
        """
        SELECT string_agg(DISTINCT currency, ', ') FROM market.listings
        WHERE imported_at = now() AND currency NOT IN (SELECT currency FROM market.rates)
        """
    )
    if unknown:
        remedy = "A worker fetches rates daily, or add" if await wants_rates(ctx) else "Add"
        job.report.note(
            f"There is no rate for {unknown}. {remedy} it with `deskhand import rates`."
        )
    return stored


def _listing(row: Row) -> Listing:
    title = row.need("title", _text(row, "title"))
    platform = platform_name(row.table.job.platform or "") or platform_name(row.text("platform"))
    price, currency = _optional(row, _price) or (None, None)
    attributes = dict(_pairs(_parsed(_text(row, "attributes"))))
    attributes |= {name: _text(row, name) for name in ("material", "colour") if _text(row, name)}
    option = _parsed(_text(row, "option"))  # the variant that the price is for, such as "Black, XL"
    option = " ".join(value for _, value in _pairs(option)) or (
        option if isinstance(option, str) else ""
    )
    attributes |= {"colour of the variant": option[:200]} if option else {}
    names = [option, *(_text(row, name) for name in ("variant", "colour", "size"))]
    brands = (
        v
        for k, v in attributes.items()
        if re.match(r"brand|marcas?$|merek|品牌|thương hiệu", k, re.I)
    )
    brand = _text(row, "brand") or next(brands, "")
    url = _text(row, "url")
    return Listing(
        platform=row.need("platform", platform[:MAX_PLATFORM]),
        id=_optional(row, lambda row: row.id("id")) or digest([url, title])[:16],
        variant=" ".join(filter(None, names))[:200],
        title=title,
        price=price,
        currency=currency,
        rating=_optional(row, _rating),
        sold=_count(row.text("sold")),
        in_stock=not any(_SOLD_OUT.match(row.text(name).lower()) for name in ("in_stock", "stock")),
        brand=None if _NO_BRAND.fullmatch(brand) else brand[:80],
        url=url if len(url) <= 2000 and url.startswith(("http://", "https://")) else None,
        categories=_categories(row),
        attributes=attributes,
        description=re.sub(
            r"<[^<>]{1,200}>", " ", f"{_text(row, 'features')} {_text(row, 'description')}"
        ),
    )


def _optional(row: Row, read: Callable[[Row], T | None]) -> T | None:
    """A listing is still worth having without one value. The fault is reported."""
    try:
        return read(row)
    except BadRow as error:
        row.table.job.report.problem(row.number, f"{error} It is imported without.", error.column)
        return None


def _price(row: Row) -> tuple[Decimal, str] | None:
    column = next((name for name in ("price", "list_price") if _text(row, name)), None)
    if column is None:
        return None
    # Scrapers leave quotation marks around a price. Of a range, the budget must cover the top.
    if (plain := _RANGE.sub(_top_of, row.text(column).strip('"'))) != row.text(column):
        row = row.with_text(column, plain)
    currency = row.currency("currency", column)
    amount = row.money(column, currency)
    return (Decimal(f"{amount.normalize():f}"), currency) if amount else None


def _top_of(span: re.Match[str]) -> str:
    return span["other"] or span["sign"]


def _rating(row: Row) -> float | None:
    """Out of 5, from "4.5", "4,5", "4.5 out of 5 stars", "9/10" or "90%". Zero means unrated."""
    text = _text(row, "rating")
    found = re.match(
        r"(\d+(?:[.,]\d+)?(?:e[-+]?\d\d?)?) ?(?:(%)|(?:/|out of) ?([1-9]\d*))?", text, re.I
    )
    scale = (100 if found[2] else int(found[3] or 5)) if found else 5
    rating = float(found[1].replace(",", ".")) * 5 / scale if found else None
    if text and (rating is None or rating > 5):
        raise row.bad("rating", f"{text[:40]!r} is not a rating out of 5.")
    return round(rating, 2) if rating else None


def _count(text: str) -> int | None:
    """From "1,234", "1.2k sold" or "已售2万+". Exports write 0 where they do not know."""
    found = _COUNT.search(normalise(text[:60]))
    if not found:
        return None
    digits = re.sub(r"[,. ](?=\d{3}\b)| ", "", found[1].strip(",. ")).replace(",", ".")
    if digits.count(".") > 1:
        return None
    return min(int(Decimal(digits) * _SCALES.get((found[2] or "").lower(), 1)), 2**31 - 1) or None


def _categories(row: Row) -> list[str]:
    names: list[str] = []
    for column in ("department", "category_path", "category", "subcategory"):
        value = _parsed(_text(row, column))
        steps = value if isinstance(value, list) else re.split(r"[>›»|]| / ", str(value))
        names += [str(s.get("name", "") if isinstance(s, dict) else s or "").strip() for s in steps]
    return [name[:100] for name in dict.fromkeys(names) if name and not name.isdecimal()][-8:]


def _pairs(value: Any) -> Iterator[tuple[str, str]]:
    """From an object, a list of names and values, or "Material: oak; Colour: red"."""
    if isinstance(value, str):
        value = dict(re.findall(r"([^:：;；|\n]+)[:：]([^;；|\n]+)", value[:5000]))
    if isinstance(value, dict):
        name = next((value[k] for k in ("name", "key", "type", "label") if k in value), None)
        pairs = [(name, value["value"])] if "value" in value else list(value.items())[:60]
        yield from ((str(k).strip(), str(v).strip()[:200]) for k, v in pairs if k and v)
    for item in value[:60] if isinstance(value, list) else ():
        yield from _pairs(item)


def _parsed(text: str) -> Any:
    """A cell's JSON, or Python's way of writing the same; otherwise its text."""
    if text.startswith(("[", "{")):
        for spelling in (text, text.replace("'", '"')):
            try:
                return jsonable(json.loads(spelling))
            except (ValueError, RecursionError):
                continue
    return text


def _text(row: Row, column: str) -> str:
    text = row.text(column)
    text = text and _CONTROL.sub("", clean(text))
    return "" if text.lower() in _NOTHING else text
