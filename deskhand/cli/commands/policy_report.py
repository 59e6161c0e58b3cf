"""`policy diff`."""

import logging
from datetime import tzinfo
from decimal import Decimal
from pathlib import Path
from typing import Annotated

import typer
from rich.table import Table

from deskhand.cli.display import printable
from deskhand.cli.options import AsJson
from deskhand.cli.session import open_session
from deskhand.core.errors import InvalidInput
from deskhand.core.money import Money
from deskhand.evaluation.policy_diff import Flip, PolicyDiff, diff
from deskhand.runtime.client import Client

logger = logging.getLogger(__name__)

commands = typer.Typer()
policy = typer.Typer(help="The shop's policy file.", no_args_is_help=True)
commands.add_typer(policy, name="policy")


@policy.command("diff")
def show_diff(
    ctx: typer.Context,
    file: Annotated[Path, typer.Argument(help="The proposed policy, as TOML.")],
    as_json: AsJson = False,
) -> None:
    """List the recorded decisions that a proposed policy would alter. Changes nothing."""
    here = open_session(ctx, as_json)
    pack = here.registry[here.settings.pack].pack
    if not pack.policy:
        raise InvalidInput(f"The pack {pack.name!r} has no policy file. Check DESKHAND_PACK.")
    proposed = {pack.policy.setting: file}
    replay = pack.policy.replay(here.settings.model_copy(update=proposed))

    async def compare(client: Client) -> PolicyDiff:
        settings = client.settings.model_copy(update=proposed)
        for mistake in await client.registry.with_settings(settings)[pack.name].mistakes(
            client.pool
        ):
            logger.warning("%s", mistake)
        return await diff(client.pool, pack.name, replay)

    found = here.run(compare)
    here.emit(found)
    if flips := [*found.flips, *found.changed]:
        here.console.print(table_of(flips, here.settings.timezone), "")
    for total in found.totals:
        money = _money(total.to_customer, total.currency)
        here.console.print(f"{total.was} → {total.would_be}: {money} (actions: {total.actions})")
    for one in found.differences:
        money, way = (
            _money(abs(one.to_customer), one.currency),
            "less" if one.to_customer < 0 else "more",
        )
        here.console.print(f"Customers would get {money} {way} (actions: {one.actions})")
    here.console.print(f"Verdicts judged again: {found.judged}. Would flip: {len(found.flips)}.")
    if found.changed:
        here.console.print(f"Would stand, on other terms: {len(found.changed)}.")
    if found.skipped:
        here.console.print(f"Verdicts that this policy has no say in: {found.skipped}.")


def table_of(flips: list[Flip], zone: tzinfo) -> Table:
    table = Table(box=None)
    for heading in ("Asked", "What", "State", "Was", "Would be", "Money"):
        table.add_column(heading, overflow="fold")
    for flip in flips:
        table.add_row(
            flip.at.astimezone(zone).date().isoformat(),
            printable(f"{flip.tool} {flip.name}"),
            _words(flip.state or "only asked"),
            _verdict(flip.was, flip.was_rule),
            _verdict(flip.would_be, flip.would_be_rule),
            _terms(flip),
        )
    return table


def _verdict(outcome: str, rule: str) -> str:
    """A rule is shown as what stands in the way, and nothing does if it is allowed."""
    return outcome if outcome == "allow" else _words(f"{outcome} ({rule})")


def _words(name: str) -> str:
    """So that a narrow column wraps between them."""
    return name.replace("_", " ")


def _terms(flip: Flip) -> str:
    money = _money(flip.to_customer, flip.currency)
    if flip.difference:
        money += f" → {_money(flip.to_customer + flip.difference, flip.currency)}"
    changes = (
        f"{_words(name)}: {old or '–'} → {new or '–'}" for name, (old, new) in flip.changes.items()
    )
    return "\n".join([money, *changes])


def _money(amount: Decimal, currency: str | None) -> str:
    return Money(amount, currency).spell("en") if currency else ""
