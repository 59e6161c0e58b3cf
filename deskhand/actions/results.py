"""What an action keeps of its commit's result."""

from deskhand.core.actions import Action
from deskhand.core.plans.procedures import Account, setback_of
from deskhand.core.tools import Result
from deskhand.sdk.tools import Write


def with_account(action: Action, result: Result, write: Write) -> Action:
    """An `Account` words its own outcome and may be a setback, wherever the write was made."""
    if not isinstance(result, Account):
        return action
    told = {"account": result.render(write.say), "setback": setback_of(result)}
    return action.model_copy(update=told)
