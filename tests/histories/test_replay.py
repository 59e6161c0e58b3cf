from pathlib import Path

import pytest
from temporalio.client import WorkflowHistory
from temporalio.worker import Replayer, UnsandboxedWorkflowRunner
from temporalio.workflow import NondeterminismError

import worker
from deskhand.cli.commands.inspecting import cause_of
from deskhand.runtime.temporal import CONVERTER
from tests.histories.changed_workflows import Patched, Unpatched

FOLDER = Path(__file__).parent


@pytest.mark.parametrize("path", sorted(FOLDER.glob("*.json")), ids=lambda path: path.stem)
async def test_a_committed_history_replays_against_this_code(path):
    assert await worker.replay(WorkflowHistory.from_json(path.stem, path.read_text())) is None


async def test_a_history_that_this_code_would_not_have_made_is_a_mismatch(capfd):
    altered = (
        (FOLDER / "three_parts.json").read_text().replace('"name": "summarize"', '"name": "other"')
    )
    mismatch = await worker.replay(WorkflowHistory.from_json("altered", altered))
    assert isinstance(mismatch, NondeterminismError)
    assert "'other' does not match" in cause_of(mismatch)
    assert "Failure {" not in cause_of(mismatch) + "".join(capfd.readouterr())


@pytest.mark.parametrize(
    ("changed", "failure"), [(Unpatched, NondeterminismError), (Patched, type(None))]
)
async def test_a_new_activity_before_the_wait_breaks_a_parked_run_unless_patched(changed, failure):
    history = WorkflowHistory.from_json(
        "parked", (FOLDER / "action_parked_at_approval.json").read_text()
    )
    replayer = Replayer(
        workflows=[changed], workflow_runner=UnsandboxedWorkflowRunner(), data_converter=CONVERTER
    )
    result = await replayer.replay_workflow(history, raise_on_replay_failure=False)
    assert isinstance(result.replay_failure, failure)
