"""Running files of cases, each case on data that no other has changed."""

import contextlib
from collections import defaultdict, deque
from collections.abc import AsyncIterator, Callable, Sequence

from deskhand.evaluation import scratch
from deskhand.evaluation.cases import Case, CaseFile, Data, Policy
from deskhand.evaluation.dry_run import rehearsing, with_default_policy, without_sources
from deskhand.evaluation.measures import Measures, measure
from deskhand.evaluation.simulator import SimulatedCustomer
from deskhand.evaluation.trial import Player, Trial
from deskhand.llm.endpoint import Endpoint, simulator_for
from deskhand.runtime.client import Client
from deskhand.settings import Settings

Working = Callable[[Client], contextlib.AbstractAsyncContextManager[object]]

# Tools change data only through actions, and the engine only by remembering a preference.
_CHANGES = """
    SELECT (SELECT count(*) FROM deskhand.actions), (SELECT array_agg(p::text) FROM deskhand.preferences p)
"""
_NO_SIMULATOR = (
    "It needs a model to play the customer. Set DESKHAND_MODEL or DESKHAND_SIMULATOR_MODEL."
)


class Report(Measures, frozen=True):
    """Its measures are of the runs that were judged, and leave out the customers' tokens."""

    k: int
    pass_k: float | None  # the share of cases that passed in every one of their k runs
    skipped: int
    errors: int
    customer_tokens: int
    trials: list[Trial]


async def run(
    live: Client, files: Sequence[CaseFile], repeat: int, working: Working
) -> AsyncIterator[Trial]:
    """`working` runs a worker for the client that it is given."""
    async with contextlib.AsyncExitStack() as stack:
        if simulator := simulator_for(live.settings):
            stack.push_async_callback(simulator.close)
        queues: dict[tuple[Data, Policy], deque[Case]] = defaultdict(deque)
        for file, case in [(one, case) for one in files for case in one.cases] * repeat:
            if case.goal and not simulator:
                pack = case.pack or live.settings.pack
                yield Trial(case=case.name, pack=pack, skipped=_NO_SIMULATOR)
            else:
                queues[file.data, file.policy].append(case)
        for (data, policy), cases in queues.items():
            shop = with_default_policy(live) if policy == "default" else live
            original = rehearsing(without_sources(shop) if data == "demo" else shop)
            async with scratch.template(original, is_demo=data == "demo") as template:
                while cases:
                    async with scratch.clone(original, template) as client, working(client):
                        async for trial in _until_changed(client, cases, simulator):
                            yield trial


async def _until_changed(
    client: Client, cases: deque[Case], simulator: Endpoint | None
) -> AsyncIterator[Trial]:
    untouched = await client.pool.fetchrow(_CHANGES)
    while cases and await client.pool.fetchrow(_CHANGES) == untouched:
        case, customer = cases.popleft(), None
        if case.goal and simulator:
            customer = SimulatedCustomer(simulator, client.settings.model_timeout, case)
        yield await Player(client, case, customer).play()


def report_on(trials: Sequence[Trial], repeat: int, settings: Settings) -> Report:
    judged = [trial for trial in trials if trial.is_judged]
    efforts = [effort for trial in judged for effort in trial.efforts]
    cases = {(trial.pack, trial.case) for trial in judged}
    failed = {(trial.pack, trial.case) for trial in trials if trial.misses or trial.error}
    return Report(
        **dict(measure([trial.stage for trial in judged], efforts, settings)),
        k=repeat,
        pass_k=len(cases - failed) / len(cases) if cases else None,
        skipped=sum(bool(trial.skipped) for trial in trials),
        errors=sum(bool(trial.error) for trial in trials),
        customer_tokens=sum(trial.customer_tokens for trial in trials),
        trials=list(trials),
    )
