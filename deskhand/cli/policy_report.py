"""`policy diff`."""

from decimal import Decimal
from pathlib import Path

from rich.table import Table

from deskhand.cli.display import printable
from deskhand.cli.session import Session
from deskhand.core.errors import InvalidInput
from deskhand.core.money import Money
from deskhand.evaluation.policy_diff import diff


def show(here: Session, proposed: Path) -> None:
    pack = here.registry[here.settings.pack].pack
    if not pack.rejudge_under:
        raise InvalidInput(f"The pack {pack.name!r} has no policy file. Check DESKHAND_PACK.")
    rejudge = pack.rejudge_under(here.settings.model_copy(update={"policy": proposed}))
    found = here.run(lambda client: diff(client.pool, pack.name, rejudge))
    here.emit(found)
    table = Table("Asked", "What", "State", "Was", "Would be", "Money", box=None)
    for flip in found.flips:
        table.add_row(
            flip.at.astimezone(here.settings.timezone).date().isoformat(),
            printable(f"{flip.tool} {flip.name}"),
            (flip.state or "only asked").replace("_", " "),
            f"{flip.was} ({flip.was_rule})",
            f"{flip.would_be} ({flip.would_be_rule})",
            _money(flip.to_customer, flip.currency),
        )
    if found.flips:
        here.console.print(table, "")
    for total in found.totals:
        money = _money(total.to_customer, total.currency)
        here.console.print(f"{total.was} → {total.would_be}: {money} (actions: {total.actions})")
    here.console.print(f"Verdicts judged again: {found.judged}. Would flip: {len(found.flips)}.")
    if found.skipped:
        here.console.print(f"Verdicts that this policy has no say in: {found.skipped}.")


def _money(amount: Decimal, currency: str | None) -> str:
    return Money(amount, currency).spell("en") if currency else ""
