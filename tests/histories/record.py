"""Records the histories that are missing here: `pytest tests/histories/record.py`.

A committed history stands for runs that users have open, so none is ever recorded again.
"""

import json
import re
import socket
from pathlib import Path

from tests.support.lab import step
from tests.support.model import plan


async def save(name, history):
    path = Path(__file__).with_name(f"{name}.json")
    if not path.exists():
        text = re.sub(r"\d+@" + re.escape(socket.gethostname()), "worker", history.to_json())
        path.write_text(json.dumps(json.loads(text, object_hook=_without_paths), indent=1) + "\n")


def _without_paths(value):
    return {key: item for key, item in value.items() if key != "stackTrace"}


async def test_record_three_parts(shop):
    view = await shop.ask("Compare AirX and BandPro, find sports gear for my S1, and track 88234")
    assert view.status == "answered"
    await save("three_parts", await shop.history(view))


async def test_record_fan_out_repeat_and_replan(open_shop, lab, model):
    shop = await open_shop(lab=lab, model=model)
    model.script(
        plan(step("again", [1], name="a"), step("last", "$again.name", "broken", on_failure="stop"))
    )
    view = await shop.ask(
        [
            step("a", [1]),
            step("each", "$item", for_each=list(range(6)), when={"ref": "$item", "not_equals": 2}),
            step("never", when={"ref": "$a.value", "exists": False}),
            step("lost", 9, "flaky", on_failure="replan"),
            step("after", "$lost.value"),
        ]
    )
    assert view.status == "handed_off"
    await save("fan_out_repeat_and_replan", await shop.history(view))
