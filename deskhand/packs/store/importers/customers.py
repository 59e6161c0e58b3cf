"""Our own format for customers: a row a customer."""

from decimal import Decimal
from typing import NamedTuple

from deskhand import Context, InvalidInput, Queryable
from deskhand.packs.store.importers.cells import name_in
from deskhand.packs.store.importers.currency import with_usual_currency
from deskhand.packs.store.importers.headings import CURRENCY, CUSTOMER_ID
from deskhand.packs.store.importers.orders import own_format as orders
from deskhand.packs.store.importers.unread_columns import UnreadColumns
from deskhand.packs.store.records.order import as_owner
from deskhand.sdk.importing import Job, Layout, Row, Table, open_table

LAYOUT = Layout(
    name="Deskhand customers",
    columns={
        "customer_id": [*CUSTOMER_ID, "customer number", "id"],
        "name": ["name", "customer name", "full name", "姓名", "客户姓名", "客户名称"],
        "email": ["email", "email address", "customer email", "邮箱", "电子邮箱", "电子邮件"],
        "phone": [
            "phone",
            "phone number",
            "telephone",
            "mobile",
            "电话",
            "手机",
            "手机号",
            "联系电话",
        ],
        "address": [
            "address",
            "default address",
            "shipping address",
            "地址",
            "默认地址",
            "收货地址",
        ],
        "store_credit": ["store credit", "credit balance", "余额", "账户余额"],
        "currency": CURRENCY,
    },
    required=["customer_id"],
    numbers=["store_credit"],
)

_STAGE = """
    CREATE TEMP TABLE profiles (
        row_no integer, customer_id text, name text, email text, phone text, address text,
        store_credit numeric, currency text
    ) ON COMMIT DROP
"""
# The shop's own file may still list someone who was erased here. Only a later order undoes that.
_BLANK_ERASED = """
    UPDATE profiles p SET name = NULL, email = NULL, phone = NULL, address = NULL
    FROM (SELECT customer_id, max(started_at) AS at FROM deskhand.erasures GROUP BY 1) erased
    WHERE erased.customer_id = p.customer_id AND NOT EXISTS (
        SELECT FROM store.orders WHERE customer_id = p.customer_id AND ordered_at > erased.at
    ) RETURNING row_no
"""
# Their id is stored only for the sake of a balance, which the shop owes.
_DROP_BLANKED = """
    DELETE FROM profiles p WHERE row_no = ANY($1) AND coalesce(store_credit, 0) = 0
    AND NOT EXISTS (SELECT FROM store.customers WHERE customer_id = p.customer_id)
"""
_DROP_CONTRADICTIONS = """
    WITH dropped AS (
        DELETE FROM profiles WHERE customer_id IN (
            SELECT customer_id FROM profiles GROUP BY customer_id
            HAVING count(DISTINCT (name, email, phone, address, store_credit, currency)) > 1
        ) RETURNING row_no, customer_id
    )
    SELECT max(row_no), min(row_no), customer_id FROM dropped GROUP BY customer_id ORDER BY 1
"""
# $1 names the file's columns. A value that the file has not changed must not undo what was done here.
_NEW_ADDRESS = "'address' = ANY($1) AND old.listed_address IS DISTINCT FROM excluded.address"
_NEW_CREDIT = """
    (excluded.listed_credit <> coalesce(old.listed_credit, 0)
     OR (excluded.currency IS NOT NULL AND old.store_credit = coalesce(old.listed_credit, 0)))
"""
_UPSERT = f"""
    INSERT INTO store.customers AS old (
        customer_id, name, email, phone, address, listed_address, store_credit, listed_credit, currency
    )
    SELECT DISTINCT customer_id, name, email, phone, address, address,
           coalesce(store_credit, 0), store_credit, currency
    FROM profiles
    ON CONFLICT (customer_id) DO UPDATE SET
        name = CASE WHEN 'name' = ANY($1) THEN excluded.name ELSE old.name END,
        email = CASE WHEN 'email' = ANY($1) THEN excluded.email
                     ELSE coalesce(old.email, excluded.email) END,
        phone = CASE WHEN 'phone' = ANY($1) THEN excluded.phone ELSE old.phone END,
        address = CASE WHEN {_NEW_ADDRESS} THEN excluded.address ELSE old.address END,
        listed_address = CASE WHEN {_NEW_ADDRESS} THEN excluded.address ELSE old.listed_address END,
        store_credit = CASE WHEN {_NEW_CREDIT} THEN excluded.store_credit ELSE old.store_credit END,
        currency = CASE WHEN {_NEW_CREDIT} THEN excluded.currency ELSE old.currency END,
        listed_credit = coalesce(excluded.listed_credit, old.listed_credit)
"""


class Profile(NamedTuple):
    row_no: int
    customer_id: str
    name: str | None
    email: str | None
    phone: str | None
    address: str | None
    store_credit: Decimal | None
    currency: str | None


async def import_customers(ctx: Context, job: Job) -> int:
    job = await with_usual_currency(ctx, job)
    with open_table(job, [LAYOUT, orders.LAYOUT]) as table:
        if table.layout is orders.LAYOUT:
            raise InvalidInput(f"{job.path} holds orders. Use `deskhand import orders`.")
        return await _store(ctx.db, table)


async def _store(db: Queryable, table: Table) -> int:
    """A column that the file lacks keeps its stored values."""
    await db.execute(_STAGE)
    unread = UnreadColumns(table)
    profiles = table.read(lambda row: _parse(unread.see(row)))
    await db.copy_records_to_table("profiles", records=profiles, columns=Profile._fields)
    unread.report()
    await _leave_out_erased(db, table.job)
    for row, first, customer in await db.fetch(_DROP_CONTRADICTIONS):
        cause = f"row {first} says otherwise of {customer}, who was left out. Keep one row."
        table.job.report.problem(row, cause, table.heading("customer_id"))
    await db.execute(_UPSERT, list(table.header.places))
    return int(await db.fetchval("SELECT count(DISTINCT customer_id) FROM profiles"))


async def _leave_out_erased(db: Queryable, job: Job) -> None:
    """The report names rows and no ids, since an id may be an email address."""
    await db.execute("LOCK TABLE deskhand.erasures IN SHARE MODE")  # none lands in mid-import
    if rows := sorted(row for (row,) in await db.fetch(_BLANK_ERASED)):
        await db.execute(_DROP_BLANKED, rows)
        job.report.note(
            "The name, email, phone and address of customers who were erased, and have not ordered "
            f"since, were left out: row{'s' * (len(rows) > 1)} {', '.join(map(str, rows))}. "
            "Erase them in your own system too."
        )


def _parse(row: Row) -> Profile:
    has_credit = row.decimal("store_credit", places=2) is not None
    currency = row.currency("currency", "store_credit") if has_credit else None
    customer_id = row.need("customer_id", as_owner(row.id("customer_id")))
    # `--column customer_id=email` takes the only column that has the address.
    is_named_by_email = "@" in customer_id and "email" not in row.table.header.places
    return Profile(
        row_no=row.number,
        customer_id=customer_id,
        name=name_in(row, "name") or None,
        email=customer_id if is_named_by_email else row.text("email") or None,
        phone=row.id("phone"),
        address=row.text("address") or None,
        store_credit=row.money("store_credit", currency),
        currency=currency,
    )
