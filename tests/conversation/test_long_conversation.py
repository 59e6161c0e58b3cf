import pytest

from deskhand.db.conversations import EARLIER_TURNS
from tests.support.lab import step
from tests.support.model import plan, summary
from tests.support.shop import states

TURNS = 8 * EARLIER_TURNS


@pytest.mark.slow
async def test_many_turns_keep_prompts_and_histories_bounded(open_shop, lab, model):
    shop = await open_shop(lab=lab, model=model)
    lab.values["big"] = "x" * 5000
    views = []
    for turn in range(1, TURNS + 1):
        if turn == 2:
            views.append(await shop.ask([step("a2", 500, "pay")], conversation="c", yes=True))
        else:
            model.script(plan(step("big")), summary())
            views.append(
                await shop.ask(
                    f"message {turn:03} " + "blah " * 100, conversation="c", request_id=f"r{turn}"
                )
            )
    prompts = [len(model.prompt(index)) for index in range(len(model.requests))]
    half = len(prompts) // 2
    assert max(prompts[half:]) <= max(prompts[:half]) < 18_000  # about 6,000 tokens
    assert f"message {TURNS - 1:03}" in model.prompt(-2)
    sizes = [
        sum(event.ByteSize() for event in (await shop.history(view)).events)
        for view in (views[2], views[-1])
    ]
    assert sizes[1] < 1.2 * sizes[0] < 8000
    assert await shop.ask(views[4].text, conversation="c", request_id="r5") == views[4]
    await shop.decide(views[1])
    assert states(await shop.until(views[1], "done")) == ["done"]
    assert await shop.db.fetchval("SELECT count(*) FROM deskhand.requests") == TURNS
