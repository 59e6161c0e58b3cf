import pytest

import worker
from deskhand.evaluation import runner
from deskhand.evaluation.cases import read_cases


@pytest.fixture
def evaluate(tmp_path):
    async def run(shop, text, repeat=1):
        path, client = tmp_path / "cases.yaml", shop.client
        path.write_text(text, encoding="utf-8")
        files = [read_cases(path, client.registry, shop.pack)]
        trials = [trial async for trial in runner.run(client, files, repeat, worker.running)]
        return runner.report_on(trials, repeat, client.settings)

    return run
