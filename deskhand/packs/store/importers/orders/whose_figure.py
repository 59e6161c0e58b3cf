"""A heading such as `VAT` or `Discount`, which may be of a line or of its whole order."""

from deskhand import InvalidInput, Queryable
from deskhand.packs.store.importers.orders.own_format import OF_A_LINE
from deskhand.packs.store.importers.orders.queries import SQL
from deskhand.sdk.importing import Table, key_of

_OF_THE_ORDER = {"discount": {"order_discount", "total_discount"}, "tax": {"order_tax"}}


async def refuse_to_guess(db: Queryable, table: Table) -> None:
    """Raises if the staged file can be read in both ways, and they give different refunds."""
    for column in OF_A_LINE:
        if _may_be_either(table, column) and (
            order := await db.fetchval(SQL["read_both_ways"], column)
        ):
            heading = table.heading(column)
            raise InvalidInput(
                f"{table.job.path}: the column {heading!r} may be each line's {column} or the whole "
                f"order's, which changes what is refunded on order {order}. Nothing was imported. "
                f'If it is the line\'s, add --column "{column}={heading}". '
                f'If it is the order\'s, add --column "order_{column}={heading}".'
            )


def _may_be_either(table: Table, column: str) -> bool:
    """Not if the shop or the heading says which, or if the order's figure has its own column."""
    return (
        column in table.header.places
        and column not in table.job.columns
        and not key_of(table.heading(column)).startswith(tuple(map(key_of, OF_A_LINE[column])))
        and _OF_THE_ORDER[column].isdisjoint(table.header.places)
    )
