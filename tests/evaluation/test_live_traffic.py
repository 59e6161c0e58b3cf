import re
from datetime import UTC, timedelta
from decimal import Decimal

import pytest
from rich.console import Console

from deskhand import Verdict
from deskhand.cli.commands.policy_report import table_of
from deskhand.core.errors import InvalidInput
from deskhand.evaluation.policy_diff import diff
from deskhand.evaluation.traffic import measure_traffic
from deskhand.packs.store.policy.replay import replay_under
from deskhand.settings import Settings


async def test_stats_sort_live_failures_by_stage(open_shop):
    shop = await open_shop()
    for message in ("Where is 88235?", "Where is 77001?", "Where is 99999?", "Bake me a cake"):
        await shop.ask(message)
    measures = await measure_traffic(shop.client, timedelta(days=1), None)
    assert (measures.total, measures.succeeded, measures.mean_steps) == (4, 2, 0.75)
    assert {stage for stage, count in measures.failures.items() if count} == {"routing", "backend"}
    assert (await measure_traffic(shop.client, timedelta(0), None)).success_rate is None
    assert (await measure_traffic(shop.client, timedelta(days=1), "other")).total == 0


async def test_policy_diff_lists_what_would_flip_and_its_money_and_writes_nothing(
    open_shop, tmp_path
):
    shop = await open_shop()
    for order in (88231, 88232, 88233, 88233):
        await shop.ask(f"Refund order {order}", yes=True)
    await shop.ask("Can I return order 88233?")

    async def under(text):
        (tmp_path / "new.toml").write_text(text)
        return await diff(shop.db, "store", replay_under(Settings(policy=tmp_path / "new.toml")))

    same = await under("")
    assert (same.judged, same.flips) == (5, [])
    laxer = await under("[returns]\ndays = 14\n[limits]\nCNY = 2000")
    narrow = Console(width=72, record=True)
    narrow.print(table_of(laxer.flips, UTC))
    assert "…" not in narrow.export_text()
    wide = Console(width=200, record=True)
    wide.print(table_of(laxer.flips, UTC))
    assert re.search(r"refuse \(past window\) +allow +¥599", wide.export_text())
    assert [(f.tool, f.name, f.was, f.would_be) for f in laxer.flips] == [
        ("apply_refund", "88231", "supervisor", "allow"),
        ("apply_refund", "88233", "refuse", "allow"),
        ("apply_refund", "88233", "refuse", "allow"),
        ("check_refund", "88233", "refuse", "allow"),
    ]
    assert [(t.was, t.to_customer) for t in laxer.totals] == [("supervisor", 1999), ("refuse", 599)]
    [stricter] = (await under("[returns]\ndays = 1")).totals[1:]
    assert (stricter.was, stricter.would_be, stricter.to_customer) == (
        "allow",
        "refuse",
        Decimal(299),
    )
    assert await shop.ledger() == [("88232", "299.00")]

    await shop.ask("Refund order 88237", conversation="declines")
    await shop.ask("no", conversation="declines")
    assert (await under("[limits]\nCNY = 2000")).flips[-1].state == "declined"
    assert [t.to_customer for t in (await under("[limits]\nCNY = 2000")).totals] == [1999]
    with pytest.raises(InvalidInput, match="unknown key 'return'; did you mean 'returns'"):
        await under("[return]\ndays = 1")

    # A live backend's gate is not the policy's, so only a refusal changes it.
    paid = Verdict(
        **await shop.db.fetchval(
            "SELECT action->'verdict' FROM deskhand.actions WHERE state = 'done'"
        )
    )
    (tmp_path / "new.toml").write_text("[returns]\ndays = 1")
    for rule in ("live_backend", "turned_down_before", "refunded_elsewhere"):
        gated = paid.model_copy(update={"outcome": "supervisor", "rule": rule})
        assert replay_under(Settings())(gated).outcome == "supervisor"
        assert replay_under(Settings(policy=tmp_path / "new.toml"))(gated).outcome == "refuse"
