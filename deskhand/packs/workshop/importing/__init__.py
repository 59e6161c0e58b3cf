"""`deskhand import workshop FOLDER`. Its tables refer to each other, so it stores all or nothing."""

from collections.abc import Sequence

from deskhand import Context, InvalidInput, Json
from deskhand.packs.workshop.demo import remove_demo
from deskhand.packs.workshop.importing.folder import Folder
from deskhand.packs.workshop.importing.layouts import LAYOUTS, TEMPLATES
from deskhand.packs.workshop.importing.rows import Rows, spelling
from deskhand.packs.workshop.importing.storing import Tables, store
from deskhand.packs.workshop.operations import operations
from deskhand.packs.workshop.technicians import technicians
from deskhand.sdk.importing import Job, Report

__all__ = ["TEMPLATES", "import_workshop"]

_IDS = {
    "plate": "plate FROM workshop.vehicles",
    "operation": "code FROM workshop.operations",
    "part": "sku FROM workshop.parts",
    "technician": "id FROM workshop.technicians",
    "bay": "id FROM workshop.bays",
}
_KEYS = {
    "vehicles": ["plate"],
    "history": [],
    "operations": ["code"],
    "parts": ["sku"],
    "operation_parts": ["operation", "sku", "platforms"],
    "technicians": ["key"],
    "bays": ["id"],
    "fault_codes": ["code"],
    "known_faults": ["rank"],
}
_TO_START = "Write the files to fill in with --templates."


async def import_workshop(ctx: Context, job: Job) -> int:
    folder, report = Folder.at(job), job.report
    await ctx.db.execute("SAVEPOINT with_demo")
    had_demo = await remove_demo(ctx)
    tables = await _read(ctx, folder)
    if report.problems:
        await ctx.db.execute("ROLLBACK TO with_demo")
        return 0
    if not any(tables.values()):
        raise InvalidInput(f"{job.path} has no rows for {', '.join(LAYOUTS)}. {_TO_START}")
    await store(ctx, tables, report)
    if had_demo:
        report.note("The demo workshop has been removed.")
    await _note_gaps(ctx, report)
    await _note_unknown_models(ctx, tables["operation_parts"], report)
    return sum(map(len, tables.values()))


async def _read(ctx: Context, folder: Folder) -> Tables:
    db, report = ctx.db, folder.job.report
    rows = Rows(
        ctx.settings.language,
        await db.fetchval("SELECT currency FROM workshop.terms WHERE is_imported") or "",
    )
    tables = {"terms": folder.read("terms", rows.terms)}
    if report.problems:
        return tables
    if "terms" in folder.jobs and not (tables["terms"] or rows.currency):
        raise InvalidInput(
            f"{folder.jobs['terms'].path.name} has no row under its headings. "
            "Fill in your labour rate, currency and hours."
        )
    before, rows.currency = rows.currency, await _currency(ctx, tables["terms"], rows.currency)
    for kind, column in _IDS.items():
        rows.known[kind] = {
            spelling(kind, one): one for (one,) in await db.fetch(f"SELECT {column}")
        }
    for vin, plate in await db.fetch(
        "SELECT vin, plate FROM workshop.vehicles WHERE vin IS NOT NULL"
    ):
        rows.vins[vin] = plate
    for name, key in _KEYS.items():
        folder.job.progress(f"Reading {name}")
        tables[name] = folder.read(name, getattr(rows, name), *key)
    is_repriced = report.problems or (
        tables["operations"] and any("price" in part for part in tables["parts"])
    )
    if before not in ("", rows.currency) and not is_repriced:
        raise InvalidInput(
            f"The prices on file are in {before}. Import the parts and operations too."
        )
    for part in (part for part in tables["parts"] if part.get("substitutes")):
        found = {sku: rows.id_of("part", sku) for sku in part["substitutes"]}
        for sku in (sku for sku, known in found.items() if not known):
            report.problem(None, f"The substitute {sku!r} of {part['sku']} is not among the parts.")
        part["substitutes"] = list(found.values())
    return tables


async def _currency(ctx: Context, terms: Sequence[Json], so_far: str) -> str:
    if terms[1:]:
        raise InvalidInput("The terms have several rows. Keep one.")
    if not (terms or so_far):
        raise InvalidInput(
            f"A first import needs terms.csv, with your labour rate, currency and hours. {_TO_START}"
        )
    currency: str = terms[0]["money"] if terms else so_far
    before = await ctx.db.fetchval(
        "SELECT min(currency) FROM workshop.orders WHERE currency <> $1 AND collected_at IS NULL",
        currency,
    )
    if before:
        raise InvalidInput(
            f"The terms say {currency}, but orders in {before} have not been collected."
        )
    return currency


async def _note_gaps(ctx: Context, report: Report) -> None:
    """What would stop every order, or every order for some repair."""
    crew = [one for one in await technicians(ctx.db) if not one.is_retired]
    repairs = await operations(ctx.db)
    others = {
        name: await ctx.db.fetch(f"SELECT FROM workshop.{name} LIMIT 1")
        for name in ("vehicles", "bays")
    }
    for name, some in {**others, "technicians": crew, "operations": repairs}.items():
        if not some:
            report.note(f"There are no {name} yet, so no order can be carried out.")
    trades = {one.trade for one in repairs if crew and not any(t.does(one.trade) for t in crew)}
    if trades:
        report.note(f"No technician has these trades: {', '.join(sorted(trades))}.")
    if bare := [one.code for one in repairs if not one.pieces]:
        shown = _first_of(bare)
        report.note(f"These operations have no parts, and are quoted as labour only: {shown}.")


async def _note_unknown_models(ctx: Context, parts: Sequence[Json], report: Report) -> None:
    """A misspelt model would otherwise show only when its repair cannot be quoted."""
    named = {name for part in parts for name in part.get("platforms", ())} - {"*"}
    unknown = await ctx.db.fetch(
        """
        SELECT name FROM unnest($1::text[]) name EXCEPT
        SELECT name FROM unnest($1::text[]) name JOIN (
            SELECT DISTINCT lower(unnest(ARRAY[platform, model, make || ' ' || model])) AS known
            FROM workshop.vehicles
        ) vehicles ON known = lower(name)
        ORDER BY 1
        """,
        list(named),
    )
    if unknown:
        shown = _first_of([name for (name,) in unknown])
        report.note(f"No vehicle on file is one of these, which parts are said to fit: {shown}.")


def _first_of(names: Sequence[str]) -> str:
    return ", ".join(names[:10]) + (f" and {len(names[10:])} more" if names[10:] else "")
