"""A short version of `make faults`."""

import pytest

from benchmarks.faults.run import run


@pytest.mark.timeout(400)
async def test_every_promise_holds_while_everything_breaks(tmp_path):
    found = await run(tmp_path, seed=1, conversations=32, crashes=4)
    assert found.problems == []
    assert {"worker: killed", "temporal: killed", "postgres: killed"} <= found.counts.keys()
    assert found.counts["ledger entries"] > 5


@pytest.mark.timeout(400)
async def test_the_audit_fails_when_the_idempotency_key_is_taken_out(tmp_path):
    found = await run(tmp_path, seed=1, conversations=12, crashes=0, honours_keys=False)
    assert any("was paid 2 times" in problem for problem in found.problems)
