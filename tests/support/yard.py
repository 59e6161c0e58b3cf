"""A small pack of a shop's own, with writes and pages of kinds that no built-in pack has."""

import re

from tests.support import ROOT

_PACK = """
from pathlib import Path

from pydantic import BaseModel

from deskhand import Account, Args, Pack, Verdict, WriteTool
from deskhand.sdk.backends import Sender
from deskhand.sdk.pages import DeskPage, StaffCall

ASHORE = ["Otter", "Heron"]


class Boat(Args, frozen=True):
    name: str


class Boats(BaseModel):
    names: list[str]


class Permit(Account):
    def render(self, say):
        return say.sentences("Your permit is at the gate.")


class NoCrane(Permit):
    def setback(self):
        return "replan"


async def no_crane(ctx, verdict):
    return NoCrane()


async def boats(ctx, member, args: Args) -> Boats:
    return Boats(names=ASHORE)


async def launch(ctx, member, args: Boat) -> Boats:
    ASHORE.remove(args.name)
    return Boats(names=ASHORE)


async def reach():
    pass


async def send(ctx, args, verdict):
    return {}


async def commit(ctx, verdict):
    return Permit()


def write(name, sender=None, commit=commit, **waits):
    async def judge(ctx, args):
        words = dict.fromkeys(["rule", "policy_version", "resource", "name", "summary"], name)
        return Verdict(outcome="allow", inputs={}, effect={}, **words, **waits)

    about = {"name": name, "description": name, "backend": "yard", "sender": sender}
    return WriteTool(args=Args, result=Permit, judge=judge, commit=commit, **about)


PACK = Pack(
    name="yard",
    folder=Path(__file__).parent,
    tools=[
        write("permit", Sender(reach, send, takes_key=True)),
        write("lift", Sender(reach, send, takes_key=True), no_crane),
        write("survey", waits_for="work", awaits=["sound"]),
    ],
    calls=[StaffCall("boats", boats), StaffCall("launch", launch, method="POST")],
    pages=[DeskPage("hull", {"en": "Hull"}), DeskPage("slip", {"en": "Slip"})],
)
"""
_HULL = """
import { html } from "../../static/desk/ui.js";
export const Page = () => html`<main />`;
export const Pane = ({ action }) => html`<p>The yard's own ${action.tool}</p>`;
"""


def yard_in(folder):
    """Writes the pack, whose page `slip` is the example in docs/packs.md, and gives its path."""
    manual = (ROOT / "docs" / "packs.md").read_text("utf-8")
    [slip] = re.findall(r"^```js\n(.*?)^```", manual, re.M | re.S)
    pack = folder / "yard"
    (pack / "pages").mkdir(parents=True)
    for name, text in {"__init__.py": _PACK, "pages/hull.js": _HULL, "pages/slip.js": slip}.items():
        (pack / name).write_text(text, "utf-8")
    return str(pack)
