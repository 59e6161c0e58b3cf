"""Running files of cases, each case on data that no other has changed."""

import contextlib
from collections import deque
from collections.abc import AsyncIterator, Callable, Sequence

from deskhand.client import Client
from deskhand.evaluation import scratch
from deskhand.evaluation.cases import Case, CaseFile
from deskhand.evaluation.measures import Measures, measure
from deskhand.evaluation.rehearsal import rehearsing
from deskhand.evaluation.trial import Player, Trial
from deskhand.settings import Settings

Working = Callable[[Client], contextlib.AbstractAsyncContextManager[object]]

# Tools change data only through actions, and the engine only by remembering a preference.
_CHANGES = """
    SELECT (SELECT count(*) FROM deskhand.actions), (SELECT array_agg(p::text) FROM deskhand.preferences p)
"""


class Report(Measures, frozen=True):
    k: int
    pass_k: float  # the share of cases that passed in every one of their k runs
    trials: list[Trial]


async def run(
    live: Client, files: Sequence[CaseFile], repeat: int, working: Working
) -> AsyncIterator[Trial]:
    """`working` runs a worker for the client that it is given."""
    live = rehearsing(live)
    for data in dict.fromkeys(file.data for file in files if file.cases):
        cases = deque(case for file in files if file.data == data for case in file.cases) * repeat
        async with scratch.template(live, is_demo=data == "demo") as template:
            while cases:
                async with scratch.clone(live, template) as client, working(client):
                    async for trial in _until_changed(client, cases):
                        yield trial


async def _until_changed(client: Client, cases: deque[Case]) -> AsyncIterator[Trial]:
    untouched = await client.pool.fetchrow(_CHANGES)
    while cases and await client.pool.fetchrow(_CHANGES) == untouched:
        yield await Player(client, cases.popleft()).play()


def report_on(trials: Sequence[Trial], repeat: int, settings: Settings) -> Report:
    efforts = [effort for trial in trials for effort in trial.efforts]
    measures = measure([trial.stage for trial in trials], efforts, settings)
    cases = {(trial.pack, trial.case) for trial in trials}
    failed = {(trial.pack, trial.case) for trial in trials if trial.misses}
    return Report(
        **dict(measures), k=repeat, pass_k=len(cases - failed) / len(cases), trials=list(trials)
    )
