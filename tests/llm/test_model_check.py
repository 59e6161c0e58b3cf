import pytest

from deskhand.ops.doctor import examine
from deskhand.ops.embedded.services import Services
from deskhand.settings import Settings
from tests.support import ROOT
from tests.support.model import call, check, completion, error, offered, plan, summary

PLAN = plan(call("query_trial_meter", meter_id="TM-4417"))
REPLY = summary("There is {<$37.50>} left on it.")
A_SOUND_MODEL = (PLAN, REPLY, check())


@pytest.fixture
def doctor(tmp_path, model):
    """With every service stopped, since the models' trial needs none."""

    async def run(**options):
        settings = Settings(home=tmp_path, model="m", OPENAI_BASE_URL=model.url, **options)
        found = await examine(settings, Services(settings, ROOT / "worker.py"))
        return {one.name: f"{one.status}: {one.detail}" for one in found}

    return run


async def test_each_model_plans_among_the_real_tools_and_writes_a_checked_reply(
    doctor, model, second_model
):
    model.script("Sure, let me look.", *A_SOUND_MODEL)  # a repair is allowed, as in a turn
    second_model.script(error(400, "Your credit balance is too low"))
    found = await doctor(fallback_model="f", fallback_base_url=second_model.url)
    assert found["model"].startswith("ok")
    assert {"query_trial_meter", "apply_refund"} < set(offered(model.requests[0]))
    assert found["fallback model"].startswith("failed: f: HTTP 400: the account has no credit. Add")


async def test_the_trial_leaves_a_shops_own_tools_as_they_are(doctor, model):
    model.script(*A_SOUND_MODEL)
    found = await doctor(pack_path=str(ROOT / "examples" / "gift_cards"))
    assert found["model"].startswith("ok")
    assert "- query_gift_card():" in str(model.requests[0])


@pytest.mark.parametrize(
    ("answers", "cause"),
    [
        (lambda: [completion(None, "length")], "reasoning used up the token limit"),
        (lambda: [completion('{"steps": [', "length") for _ in "ab"], "plan was cut off"),
        (lambda: ["", ""], "no usable plan: the answer is empty"),
        (lambda: [{}, {}], 'it has neither "steps"'),
        (lambda: [plan()], "missed the one tool"),
        (lambda: [PLAN, *[summary("There is 40 left.")] * 2], "no usable reply: '40' is bare"),
        (lambda: [PLAN, summary("There is plenty."), check()], "left out the figure"),
        (lambda: [PLAN, REPLY, {"unsupported": []}], "its own check of the reply"),
    ],
)
async def test_a_model_that_answers_unusably_fails_with_the_cause(doctor, model, answers, cause):
    model.script(*answers())
    found = (await doctor())["model"]
    assert found.startswith("failed")
    assert cause in found
