"""Asking a model for something that code can use, with one chance to put it right."""

import logging
from collections.abc import Awaitable, Callable
from typing import TypeVar

from pydantic import ValidationError

from deskhand.core.errors import InvalidPlan, explain
from deskhand.core.model import Json
from deskhand.core.text import cut_text
from deskhand.llm.answers import Completion
from deskhand.llm.prompt import Prompt

logger = logging.getLogger(__name__)

T = TypeVar("T")
Ask = Callable[[Prompt], Awaitable[Completion | None]]


async def with_repair(ask: Ask, prompt: Prompt, use: Callable[[Json], Awaitable[T]]) -> T | None:
    """None if no model answers, or if `use` rejects the second answer as well as the first.

    `use` rejects one by raising `ValueError` or `InvalidPlan`, in words that the model can act on.
    """
    for _ in range(2):
        answer = await ask(prompt)
        if answer is None:
            return None
        try:
            return await use(answer.json())
        except (InvalidPlan, ValueError) as error:
            why = "; ".join(explain(error)) if isinstance(error, ValidationError) else str(error)
            # The cause may quote the customer, so it stays out of the warning.
            logger.debug("The model's %s is rejected: %s", prompt.purpose, why)
            complaint = (
                f"That was not used: {cut_text(why, 1500)}\nAnswer again, corrected, in JSON."
            )
            prompt = prompt.followed_by(cut_text(answer.text, 3000) or "(nothing)", complaint)
    logger.warning(
        "The model's %s was rejected twice, so the request goes on without it. If this is common, "
        "run `deskhand doctor` or use a stronger model. DESKHAND_LOG_LEVEL=debug shows each cause.",
        prompt.purpose,
    )
    return None
