"""Whether the help pages answer a message.

Shared words alone mislead: "I don't want a refund" shares all of its own with the page on refunds.
So a page is quoted only when something else also points to it. Otherwise it is a choice.
"""

from collections.abc import Sequence

from deskhand.conversation.routing.message import Message, step_for
from deskhand.core.plans.plan import Step
from deskhand.core.plans.references import literal
from deskhand.sdk.dialogue import Page
from deskhand.sdk.knowledge import query_terms

_LIKELY = 0.3  # the classifier's odds that it is a question for the pages
_MOST_CLAUSES = 3


async def search(message: Message, words: str) -> list[Page] | None:
    """None where there is a model, which searches for itself, and reads nearly every message."""
    turn = message.turn
    has_a_model = turn.runtime.endpoints and not turn.is_left_to_rules
    if turn.agent.pack.dialogue.find_pages is None or has_a_model:
        return None
    return await turn.agent.pack.dialogue.find_pages(turn.ctx, words)


async def nearby(message: Message) -> list[Page] | None:
    """For a menu: the pages that fit one of its clauses well."""
    for clause in [c for c in message.clauses if not c.is_preamble][:_MOST_CLAUSES]:
        if (pages := await search(message, clause.text)) is None:
            return None
        if good := [page for page in pages if page.match != "weak"]:
            return good
    return []


def answer_it(message: Message, pages: Sequence[Page] | None) -> bool:
    """Whether to quote the first page, in place of whatever else the message suggests."""
    agent, reading = message.turn.agent, message.reading
    match = pages[0].match if pages else "weak"
    if match == "exact":
        # A skill that takes the customer's words, as a diagnosis does, makes more of them.
        skills = [agent.skills[step.skill or ""] for step in reading.steps]
        return not any(slot.quotes for skill in skills for slot in skill.recipe.slots.values())
    has_a_rival = reading.steps or any(
        step.args and not agent.skills[step.skill or ""].missing(step.args)
        for step in reading.doubted
    )
    if match == "weak" or has_a_rival or message.is_negated:
        return False
    if match == "heading" or (pages and _is_only_about(message, pages[0])):
        return True
    # "The difference" may be between products, between prices, or between two of the shop's rules.
    doubted = [agent.skills[step.skill or ""].recipe for step in reading.doubted]
    may_be_advice = any(recipe.advice and not recipe.cites for recipe in doubted)
    return not may_be_advice and message.verdict.of(agent.pack.dialogue.page_skill or "") >= _LIKELY


def _is_only_about(message: Message, page: Page) -> bool:
    """A heading of one word is in many messages, so nothing else may be asked or suspected."""
    page_skill = message.turn.agent.pack.dialogue.page_skill
    has_no_rival = all(step.skill == page_skill for step in message.reading.doubted)
    return has_no_rival and query_terms(message.text) == query_terms(page.label)


def citing(message: Message, query: str) -> Step | None:
    """The step that answers this from the help pages."""
    agent = message.turn.agent
    skill = agent.skills.get(agent.pack.dialogue.page_skill or "")
    slots = [name for name, slot in skill.recipe.slots.items() if slot.quotes] if skill else []
    return step_for(agent.pack.dialogue.page_skill, {slots[0]: literal(query)}) if slots else None
