"""What a pack is made of: the tools, wording and data of one kind of business."""

from collections.abc import Awaitable, Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from pydantic import BaseModel

from deskhand.core.actions import Action, Verdict
from deskhand.core.checks import Check
from deskhand.core.erasure import Erased
from deskhand.core.events import StepEnded
from deskhand.core.evidence import Claim, EvidenceRules
from deskhand.core.language.mentions import Mention
from deskhand.core.plans.plan import Plan, Step
from deskhand.core.plans.procedures import Account, Stages
from deskhand.core.text import Language
from deskhand.core.tools import Result
from deskhand.db.connection import Pool, Queryable
from deskhand.importing.job import Job
from deskhand.sdk.desk import Desk
from deskhand.sdk.dialogue import Dialogue
from deskhand.sdk.pages import DeskPage, StaffCall
from deskhand.sdk.setup import Setup
from deskhand.sdk.sync import Source
from deskhand.sdk.tools import Context, Tool, WriteTool
from deskhand.sdk.visitors import Visitors
from deskhand.settings import PackSettings, Settings

AnyTool = Tool | WriteTool


@dataclass(frozen=True)
class Live:
    """What connectors must know to replace a pack's tools."""

    # Reads that other tools build on. The backend gives this shape, and the pack asks `ctx.live`.
    records: Mapping[str, type[Result]] = field(default_factory=dict)
    writes: Collection[str] = ()  # those that a backend may carry out
    priced: Collection[str] = ()  # those whose backend must be told the amount
    unsent: Collection[str] = ()  # their arguments that are sent only where `send` names them
    # A tool as it is here, given the records that are live; None if it cannot work then.
    adapt: Callable[[AnyTool, Collection[str], Settings], AnyTool | None] | None = None
    named: Collection[str] = ()  # a write's arguments that are sent as its verdict's `name`


Rounds = Sequence[Sequence[StepEnded]]
"""How a procedure's steps have ended: those of its first plan, then those of each replan."""


@dataclass(frozen=True, kw_only=True)
class Procedure(Stages):
    """Dependent writes that are seen through as a whole. See docs/plans.md.

    `replan` gives the steps that get past a setback, or none. `conclude` runs once, in the engine's
    transaction, however the run ends: it releases what is still held and gives the execution report.
    """

    replan: Callable[[Context, Rounds], Awaitable[list[Step]]]
    conclude: Callable[[Context, Rounds], Awaitable[Account | None]]


@dataclass(frozen=True, kw_only=True)
class StaffRoute:
    """A `POST` for staff. Its body becomes a plan, which runs as any written plan does."""

    path: str
    summary: str
    body: type[BaseModel]
    plan: Callable[[Any], Plan]


Replay = Callable[[Verdict], Verdict | None]  # None for a verdict that the policy has no say in


@dataclass(frozen=True)
class PolicyFile:
    """What the engine must know to check a pack's policy file, and to try out another."""

    setting: str  # the field of the pack's settings that names the file
    replay: Callable[[Settings], Replay]  # judges recorded verdicts again, for `policy diff`
    # Mistakes in the file that only the shop's data can show, each as a sentence.
    check: Callable[[Context], Awaitable[Sequence[str]]] | None = None


@dataclass(frozen=True)
class Daily:
    """A job for every day on which it is wanted. It may run more often, and is retried."""

    is_wanted: Callable[[Context], Awaitable[bool]]
    run: Callable[[Context], Awaitable[None]]


# Stores a file and returns how many things it held. `db` is the import's transaction.
Importer = Callable[[Context, Job], Awaitable[int]]


@dataclass(frozen=True, kw_only=True)
class Pack:
    """`folder` may hold skills/, wording/, migrations/, cases/, pages/ and demo/tour.yaml."""

    name: str
    folder: Path
    tools: Sequence[Tool | WriteTool]
    extends: str | None = None  # the pack that it adds to, if it is not one of its own
    # For staff who choose a pack in the chat: what it is called, and what they can ask it.
    title: Mapping[Language, str] | None = None
    hint: Mapping[Language, str] | None = None
    live: Live = field(default_factory=Live)
    source: Callable[[Settings], Source | None] | None = None  # None while none is connected
    evidence: EvidenceRules = field(default_factory=EvidenceRules)
    for_staff: bool = False  # whoever talks to it is staff; no customer can
    max_steps: int = 0  # raises the limit on a plan's steps
    procedure: Procedure | None = None
    routes: Sequence[StaffRoute] = ()
    desk: Desk | None = None  # what staff see of a customer, and can do for them
    calls: Sequence[StaffCall] = ()
    pages: Sequence[DeskPage] = ()
    # For the case file: the policy's figures and what can be done, in plain English.
    about_shop: Callable[[Context], Awaitable[str]] | None = None
    # For the case file: the asking customer's profile and recent records, read for each call.
    about_customer: Callable[[Context], Awaitable[Sequence[Claim]]] | None = None
    # For staff's searches: at most so many ids of customers whose name holds all of these parts.
    find_customers: Callable[[Context, Sequence[str], int], Awaitable[Sequence[str]]] | None = None
    # For staff's lists: the names of those of these customers that it knows, by id.
    customer_names: Callable[[Context, Collection[str]], Awaitable[Mapping[str, str]]] | None = None
    recognise: Callable[[str, Queryable | None], Awaitable[list[Mention]]] | None = None
    dialogue: Dialogue = field(default_factory=Dialogue)
    visitors: Visitors | None = None  # without it they are guests, and cannot sign in
    preference_kinds: Sequence[str] = ()  # the kinds of mention that can be preferences
    always_offered: Sequence[str] = ()  # the tools that ReAct starts with
    importers: Mapping[str, Importer] = field(default_factory=dict)  # by `deskhand import KIND`
    # By KIND again: the files that `--templates` writes, each with its headings.
    templates: Mapping[str, Mapping[str, Sequence[str]]] = field(default_factory=dict)
    load_demo: Callable[[Context], Awaitable[None]] | None = None
    new_demo_record: Callable[[Context], Awaitable[str]] | None = None  # for the tour to write to
    # Removes the customer's words from the pack's tables, inside the erasure's transaction.
    erase: Callable[[Context], Awaitable[Erased]] | None = None
    # The ids that the customer may also have written under, which an erasure covers too.
    other_ids: Callable[[Context], Awaitable[Sequence[str]]] | None = None
    # What they have agreed to under those, and so may also ask about and withdraw.
    open_under_other_ids: Callable[[Context], Awaitable[Sequence[Action]]] | None = None
    background: Callable[[Pool, Settings], Awaitable[None]] | None = None  # beside each worker
    daily: Daily | None = None
    # What `doctor` should say of this installation, given the pack's tools as they are here.
    doctor: Callable[[Context, Sequence[Tool | WriteTool]], Awaitable[list[Check]]] | None = None
    settings: type[PackSettings] | None = None
    check_settings: Callable[[Settings], object] | None = None  # raises `InvalidInput`
    policy: PolicyFile | None = None
    setup: Setup | None = None
