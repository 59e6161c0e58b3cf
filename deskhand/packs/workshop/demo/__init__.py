"""A fictional dealer's workshop. Loading it again changes nothing that is already there."""

import secrets
from datetime import timedelta
from pathlib import Path

from deskhand import Context, InvalidInput, Json
from deskhand.sdk.files import read_yaml
from deskhand.sdk.knowledge import add_demo_documents, remove_demo_documents

FOLDER = Path(__file__).parent

_TABLES = (
    "fault_codes",
    "operations",
    "known_faults",
    "parts",
    "substitutes",
    "operation_parts",
    "bays",
)
# A table and its column, where the demo's file has their values, and what may still need them.
_REMOVED = (
    ("fault_codes", "code", ("fault_codes", "code"), None),
    ("known_faults", "cues", ("known_faults", "cues"), None),
    ("substitutes", "sku", ("parts", "sku"), None),
    ("substitutes", "substitute", ("parts", "sku"), None),
    ("operation_parts", "sku", ("parts", "sku"), None),
    ("operation_parts", "operation", ("operations", "code"), None),
    ("parts", "sku", ("parts", "sku"), "sku FROM workshop.lines"),
    ("operations", "code", ("operations", "code"), "operation FROM workshop.items"),
    ("leave", "technician", ("technicians", "id"), None),
    ("technicians", "id", ("technicians", "id"), "technician FROM workshop.jobs"),
    ("bays", "id", ("bays", "id"), "bay FROM workshop.jobs"),
)
_NOT_COLUMNS = ("history", "delivery", "size", "days_of_leave")
_IS_REAL = "SELECT is_imported FROM workshop.terms"


async def load_demo(ctx: Context) -> None:
    if await ctx.db.fetchval(_IS_REAL):
        return
    data = read_yaml(FOLDER / "workshop.yaml")
    for table in _TABLES:
        await _add(ctx, table, data[table])
    for technician in data["technicians"]:
        if await _add(ctx, "technicians", [technician]) and (
            days := technician.get("days_of_leave")
        ):
            await ctx.db.execute(
                "INSERT INTO workshop.leave VALUES ($1, tstzrange(now(), now() + $2))",
                technician["id"],
                timedelta(days=days),
            )
    for vehicle in data["vehicles"]:
        await _add_vehicle(ctx, vehicle)
    fleet = data["fleet"]
    await _add(
        ctx, "vehicles", [fleet | {"plate": f"沪F{n:05}"} for n in range(1, fleet["size"] + 1)]
    )
    await add_demo_documents(ctx, FOLDER / "knowledge")


async def new_car(ctx: Context) -> str:
    """A car for the tour, with a delivery of the parts that the tour fits to it."""
    if await ctx.db.fetchval(_IS_REAL):
        return ""
    car = read_yaml(FOLDER / "workshop.yaml")["tour"] | {
        "plate": f"沪T{secrets.randbelow(10**6):06}"
    }
    await _add_vehicle(ctx, car)
    await ctx.db.execute(
        "UPDATE workshop.parts SET stock = stock + value::integer FROM jsonb_each($1) WHERE sku = key",
        car["delivery"],
    )
    return str(car["plate"])


async def remove_demo(ctx: Context) -> bool:
    """With its orders, and whatever of it no other vehicle's order uses. Says whether it was here."""
    db, data = ctx.db, read_yaml(FOLDER / "workshop.yaml")
    vins = [vehicle["vin"] for vehicle in data["vehicles"] if "vin" in vehicle]
    if not await db.fetch("SELECT FROM workshop.vehicles WHERE vin = ANY($1)", vins):
        return False
    plates = await db.fetchval(
        "SELECT array_agg(plate) FROM workshop.vehicles WHERE plate = ANY($1) OR plate ~ $2",
        [vehicle["plate"] for vehicle in data["vehicles"]],
        "^沪(F000[0-2][0-9]|T[0-9]{6})$",
    )
    rows = await db.fetch(
        "SELECT order_id, status FROM workshop.orders WHERE plate = ANY($1)", plates
    )
    orders = {row["order_id"]: row["status"] for row in rows}
    if running := sorted(name for name, status in orders.items() if status == "open"):
        raise InvalidInput(
            f"Your data replaces the demo's, which has open orders: {', '.join(running)}. "
            f"Stop each with `deskhand work stop {running[0]}`, and import again."
        )
    for table in ("inspections", "jobs", "lines", "items", "orders"):
        await db.execute(f"DELETE FROM workshop.{table} WHERE order_id = ANY($1)", [*orders])
    await db.execute("DELETE FROM workshop.vehicles WHERE plate = ANY($1)", plates)
    for table, column, (source, key), user in _REMOVED:
        unused = f"AND {column} NOT IN (SELECT {user})" if user else ""
        keys = [row[key] for row in data[source]]
        await db.execute(f"DELETE FROM workshop.{table} WHERE {column} = ANY($1) {unused}", keys)
    await remove_demo_documents(ctx, FOLDER / "knowledge")
    return True


async def _add_vehicle(ctx: Context, vehicle: Json) -> None:
    if await _add(ctx, "vehicles", [vehicle]):
        visits = [
            {"plate": vehicle["plate"], "at": ctx.now - timedelta(days=days), "work": work}
            for days, work in vehicle.get("history", ())
        ]
        await _add(ctx, "history", visits)


async def _add(ctx: Context, table: str, rows: list[Json]) -> bool:
    """Whether any of the rows was new."""
    columns = ", ".join({name: 0 for row in rows for name in row if name not in _NOT_COLUMNS})
    added = rows and await ctx.db.fetch(
        f"""
        INSERT INTO workshop.{table} ({columns})
        SELECT {columns} FROM jsonb_populate_recordset(NULL::workshop.{table}, $1)
        ON CONFLICT DO NOTHING RETURNING true
        """,
        rows,
    )
    return bool(added)
