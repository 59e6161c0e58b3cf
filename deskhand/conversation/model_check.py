"""Trying a model on a made-up case, with the prompts and the checks that a real turn has."""

from dataclasses import dataclass, field, replace
from datetime import UTC, datetime
from decimal import Decimal

from deskhand.conversation.case_file import CASE_FILE, CaseFile
from deskhand.conversation.planning import shortlist
from deskhand.conversation.planning.prompts import Brief
from deskhand.conversation.planning.rounds import Round
from deskhand.conversation.replies import writer
from deskhand.conversation.replies.blocks import draft_reply
from deskhand.core.events import Entry, Received
from deskhand.core.events.request_log import RequestLog
from deskhand.core.evidence import Claim, EvidenceRules
from deskhand.core.money import Money
from deskhand.core.text import cut_text
from deskhand.core.tools import Args, Name, Result
from deskhand.llm.answers import Completion
from deskhand.llm.endpoint import Endpoint
from deskhand.llm.prompt import Prompt
from deskhand.packs.loading.agent import Agent
from deskhand.sdk.tools import Context, tool
from deskhand.settings.shop import shop_for

# Of a kind that no shop has, or its own tool or skill would be a right answer too.
_METER = "TM-4417"
_MESSAGE = f"How much is left on my trial meter {_METER}?"
_BALANCE = Claim(f"trial_meter:{_METER}", "balance", Money(Decimal("37.50"), "USD"))

_STRONGER = "Use a stronger model, and give it a context of at least 8,192 tokens."


class Unusable(Exception):
    """The model answers, but with nothing that a turn could use. It says why, and what to do."""


class _Meter(Args):
    meter_id: Name


@tool(backend="none")
async def query_trial_meter(ctx: Context, args: _Meter) -> Result:
    """Look up the balance of a trial meter."""
    # It is listed among the pack's own tools, so that there is one right plan whatever the pack.
    raise AssertionError("A trial's plan is checked, and never run")


@dataclass
class _Calls:
    endpoint: Endpoint
    timeout: float
    made: list[tuple[Prompt, Completion]] = field(default_factory=list)

    async def ask(self, prompt: Prompt) -> Completion:
        answer = await self.endpoint.complete(prompt, self.timeout)
        self.made.append((prompt, answer))
        return answer

    def unusable(self, what: str) -> Unusable:
        """Says why the last answer was not used, as far as its prompt and its shape show."""
        prompt, answer = self.made[-1]
        if answer.is_cut_off:
            remedy = "Raise the token limit, or use a model that says less."
            return Unusable(f"its {what} was cut off at the token limit. {remedy}")
        if not answer.text:
            why = "the answer is empty"
        elif prompt.purpose == "check":
            why = "its own check of the reply against the facts failed"
        else:  # a repair, which ends in the complaint
            complaint = prompt.messages[-1]["content"].partition(": ")[2].rpartition("\n")[0]
            why = cut_text(" ".join(complaint.split()), 200, "…")
        return Unusable(f"it gave no usable {what}: {why}. {_STRONGER}")


async def try_out(endpoint: Endpoint, agent: Agent) -> None:
    """One plan and one reply. Raises `ModelFailure` or `Unusable`. It reads no database."""
    calls, now = _Calls(endpoint, agent.settings.model_timeout), datetime.now(UTC)
    received = Received(customer_id="doctor", pack=agent.pack.name, text=_MESSAGE)
    entry = Entry(conversation_id="doctor", seq=1, request_id="doctor", at=now, event=received)
    case = CaseFile(
        shop=shop_for(agent.settings), now=now, message=_MESSAGE, log=RequestLog([entry])
    )
    await _plan(
        calls,
        replace(agent, tools={**agent.tools, query_trial_meter.name: query_trial_meter}),
        case,
    )
    balance = _BALANCE.observed(source="records", step=CASE_FILE, at=now)
    await _reply(calls, agent, replace(case, customer=[balance]))


async def _plan(calls: _Calls, agent: Agent, case: CaseFile) -> None:
    offered = shortlist.for_a_request(agent, _MESSAGE, (), (), is_guest=False)
    batch = await Round(agent, case, Brief(offered), "en").propose(calls.ask)
    if batch is None:
        raise calls.unusable("plan")
    if not any(task.tool == query_trial_meter.name for task in batch.next_steps.tasks):
        raise Unusable(f"its plan missed the one tool that answers the question. {_STRONGER}")


async def _reply(calls: _Calls, agent: Agent, case: CaseFile) -> None:
    draft = draft_reply(case.log, EvidenceRules(), agent.voice("en"))
    wording = await writer.write(case, draft, calls.ask)
    if wording is None:
        raise calls.unusable("reply")
    if not any(fact.field == _BALANCE.field for fact in wording.facts):
        raise Unusable(f"its reply left out the figure that was asked for. {_STRONGER}")
