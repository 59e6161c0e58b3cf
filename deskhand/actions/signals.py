"""A supervisor's decision that comes as a raw `decide` signal, with its proof."""

import logging

from pydantic import ValidationError

from deskhand.actions.gates import decided
from deskhand.core.actions import Decision
from deskhand.core.contracts import Signalled
from deskhand.core.errors import Forbidden, explain
from deskhand.core.text import clean_json
from deskhand.db import actions, proofs, staff
from deskhand.runtime.worker import Runtime

logger = logging.getLogger(__name__)


class _Signal(Decision, frozen=True):
    proof: str = ""


async def record_decision(runtime: Runtime, signalled: Signalled) -> str:
    """A raw signal's sender hears nothing, so what became of it is left in the history."""
    action_id, remedy = signalled.action_id, "`deskhand approvals list` gives a signal to send"
    async with runtime.pool.acquire() as db, db.transaction():
        action = await actions.get(db, action_id, lock=True)
        spent = await proofs.spend(db, signalled.payload)
        try:
            signal = _Signal.model_validate_json(signalled.payload)
        except ValidationError as error:
            logger.warning("Action %s ignored a malformed `decide` signal", action_id)
            return f"ignored: {'; '.join(explain(error))}. {remedy}"
        if spent.get(signal.proof) != (action_id, action.verdict.terms):
            logger.warning("Action %s ignored a `decide` signal without its proof", action_id)
            lack = "the signal has no unused proof for its terms"
            return f"ignored: the action is {action.state}, and {lack}. {remedy}"
        decision = Decision(**clean_json(signal.model_dump(exclude={"proof"})))
        try:
            await staff.acting(db, decision.by, "decide")
        except Forbidden as error:
            return f"ignored: {error}"
        action, took = await actions.apply(
            db, action, lambda a, now: decided(a, decision, now, verified=False)
        )
    return "recorded" if took else f"ignored: the action is {action.state}"
