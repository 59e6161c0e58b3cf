"""Putting the rows into the tables. A column that a file lacks keeps its values."""

from collections.abc import Mapping, Sequence

from deskhand import Context, Json
from deskhand.sdk.importing import Report
from deskhand.sdk.text import jsonable

Tables = Mapping[str, Sequence[Json]]

_COLUMNS = {"money": "currency", "also_called": "cues", "key": "id"}
_ELSEWHERE = ("substitutes", "away_until")


async def store(ctx: Context, tables: Tables, report: Report) -> None:
    for terms in tables["terms"]:
        own = {**terms, "is_the_only_row": True, "is_imported": True}
        await _upsert(ctx, "terms", "is_the_only_row", [own])
    await _upsert(ctx, "vehicles", "plate", tables["vehicles"])
    await _upsert(ctx, "fault_codes", "code", tables["fault_codes"])
    await _history(ctx, tables["history"])
    for table, key in (("operations", "code"), ("technicians", "id"), ("bays", "id")):
        await _whole_list(ctx, table, key, tables[table], report)
    await _leave(ctx, [one for one in tables["technicians"] if "away_until" in one])
    if tables["known_faults"]:
        await ctx.db.execute("DELETE FROM workshop.known_faults")
        await _upsert(ctx, "known_faults", "rank", tables["known_faults"])
    await _parts(ctx, tables["parts"], report)
    await _operation_parts(ctx, tables["operation_parts"])


async def _upsert(ctx: Context, table: str, key: str, rows: Sequence[Json]) -> None:
    own = [{_COLUMNS.get(k, k): v for k, v in row.items() if k not in _ELSEWHERE} for row in rows]
    if own:
        columns = ", ".join(own[0])
        await ctx.db.execute(
            f"""
            INSERT INTO workshop.{table} ({columns})
            SELECT {columns} FROM jsonb_populate_recordset(NULL::workshop.{table}, $1)
            ON CONFLICT ({key}) DO UPDATE SET {", ".join(f"{c} = excluded.{c}" for c in own[0])}
            """,
            jsonable(own),
        )


async def _whole_list(
    ctx: Context, table: str, key: str, rows: Sequence[Json], report: Report
) -> None:
    """What the file leaves out gets no new work. It stays, since orders name it."""
    if not rows:
        return
    await _upsert(ctx, table, key, [{**row, "is_retired": False} for row in rows])
    gone = await ctx.db.fetch(
        f"UPDATE workshop.{table} SET is_retired = true "
        f"WHERE NOT is_retired AND {key} <> ALL($1) RETURNING {key}",
        [row.get(key) or row["key"] for row in rows],
    )
    if gone:
        names = ", ".join(sorted(name for (name,) in gone))
        report.note(f"These {table} are not in the file, and get no new work: {names}.")


async def _history(ctx: Context, visits: Sequence[Json]) -> None:
    """The file replaces what was imported for the same vehicle and date, and nothing else."""
    given = "jsonb_to_recordset($1) AS given (plate text, at timestamptz, text text)"
    await ctx.db.execute(
        f"DELETE FROM workshop.history old USING {given} "
        "WHERE is_imported AND old.plate = given.plate AND old.at = given.at",
        visits,
    )
    await ctx.db.execute(
        "INSERT INTO workshop.history (plate, at, work, is_imported) "
        f"SELECT plate, at, jsonb_build_object($2::text, text), true FROM {given}",
        *(visits, ctx.settings.language),
    )


async def _leave(ctx: Context, technicians: Sequence[Json]) -> None:
    await ctx.db.execute(
        "DELETE FROM workshop.leave WHERE is_imported AND technician = ANY($1)",
        [one["key"] for one in technicians],
    )
    await ctx.db.execute(
        """
        INSERT INTO workshop.leave SELECT key, tstzrange(NULL, away_until), true
        FROM jsonb_to_recordset($1) AS given (key text, away_until timestamptz) WHERE away_until > now()
        """,
        technicians,
    )


async def _parts(ctx: Context, parts: Sequence[Json], report: Report) -> None:
    """The file counts all that has not been fitted, so what orders hold is taken off it."""
    if not parts:
        return
    await ctx.db.execute("LOCK workshop.parts IN SHARE ROW EXCLUSIVE MODE")  # no order reserves now
    rows = await ctx.db.fetch(
        "SELECT sku, sum(quantity) FROM workshop.lines WHERE state IN ('reserved', 'picked') GROUP BY sku"
    )
    held = {sku: count for sku, count in rows}  # noqa: C416
    on_file = await ctx.db.fetch("SELECT sku, name, price, stock FROM workshop.parts")
    old = {r["sku"]: {**r, "stock": r["stock"] + held.get(r["sku"], 0)} for r in on_file}
    parts = [old.get(part["sku"], {}) | part for part in parts]
    for part in (part for part in parts if part["stock"] < held.get(part["sku"], 0)):
        report.note(
            f"Orders hold {held[part['sku']]} of {part['sku']}, and the file has {part['stock']}."
        )
    free = [part | {"stock": max(0, part["stock"] - held.get(part["sku"], 0))} for part in parts]
    await _upsert(ctx, "parts", "sku", free)
    listed = [part for part in parts if "substitutes" in part]
    await ctx.db.execute(
        "DELETE FROM workshop.substitutes WHERE sku = ANY($1)", [part["sku"] for part in listed]
    )
    pairs = {(part["sku"], other) for part in listed for other in part["substitutes"]}
    await ctx.db.executemany("INSERT INTO workshop.substitutes VALUES ($1, $2)", sorted(pairs))


async def _operation_parts(ctx: Context, uses: Sequence[Json]) -> None:
    if uses:
        await ctx.db.execute("DELETE FROM workshop.operation_parts")
        await ctx.db.executemany(
            "INSERT INTO workshop.operation_parts VALUES ($1, $2, $3, $4) ON CONFLICT DO NOTHING",
            [(u["operation"], fits, u["sku"], u["count"]) for u in uses for fits in u["platforms"]],
        )
