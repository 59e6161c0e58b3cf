from pathlib import Path

import pytest
from temporalio.client import WorkflowHistory
from temporalio.workflow import NondeterminismError

import worker

FOLDER = Path(__file__).parent


@pytest.mark.parametrize("path", sorted(FOLDER.glob("*.json")), ids=lambda path: path.stem)
async def test_a_committed_history_replays_against_this_code(path):
    assert await worker.replay(WorkflowHistory.from_json(path.stem, path.read_text())) is None


async def test_a_history_that_this_code_would_not_have_made_is_a_mismatch():
    altered = (
        (FOLDER / "three_parts.json").read_text().replace('"name": "summarize"', '"name": "other"')
    )
    assert isinstance(
        await worker.replay(WorkflowHistory.from_json("altered", altered)), NondeterminismError
    )
