"""chat_fallback: closing a message that is not a purchase."""

import re
from collections.abc import Iterable

from pydantic import BaseModel, Field

from deskhand import (
    Advice,
    Chained,
    Claim,
    Context,
    Earlier,
    Markdown,
    Question,
    Result,
    Stated,
    Voice,
    model_step,
    tool,
)
from deskhand.packs.market.reading.intent import Intent
from deskhand.packs.market.reading.preferences import preference_changes
from deskhand.packs.market.tools.insight import Card
from deskhand.packs.market.tools.search import Found
from deskhand.packs.market.tools.web import Pages

_PARTING = re.compile(
    r"\b(?:thanks?|thx|cheers|(?:good)?bye)\b|谢|再见|拜拜", re.IGNORECASE | re.ASCII
)
_PROMPT = """\
You are a shopping assistant that compares goods across marketplaces. In `reply`, answer the message \
in one or two friendly sentences. State only facts that are in the findings; with none, state no fact."""


class Words(BaseModel):
    reply: Advice


class Closing(Result):
    phrase: str
    reply: str = ""  # the model's
    unsettled: Intent | None = None  # a request that cannot be searched for yet
    learnt: Stated = Field(default_factory=Stated)

    def preferences(self) -> Stated:
        return self.learnt

    def claims(self) -> Iterable[Claim]:
        return ()

    def question(self, say: Voice) -> Question | None:
        return self.unsettled.asking(say) if self.unsettled else None

    def render(self, say: Voice) -> str:
        if self.unsettled and (question := self.question(say)):
            # The intent holds a guess at what is in doubt, which must not be told as understood.
            understood = None if self.unsettled.doubts else self.unsettled.understood(say)
            return say.paragraphs(understood, question.text)
        is_advice = self.reply and self.phrase == "chat.next"
        own = say("reply.advice", advice=Markdown(self.reply)) if is_advice else self.reply
        return say.paragraphs(own, say(self.phrase))


def _show(ctx: Context, draft: Closing) -> str | None:
    if draft.unsettled:
        return None
    findings = [card.render(ctx.say) for card in ctx.earlier.all(Card)]
    findings += [f"{p.title}: {p.content}" for web in ctx.earlier.all(Pages) for p in web.results]
    if not findings and (draft.phrase == "chat.next" or draft.learnt.liked or draft.learnt.dropped):
        return None  # an answer could only come from the model's memory, or is not needed
    return "\n".join([f"Message: {ctx.earlier.message[:1000]}", "Findings:", *findings])


async def _adopt(ctx: Context, draft: Closing, words: Words) -> Closing:
    return draft.model_copy(update={"reply": words.reply})


def _has_no_list_to_give(earlier: Earlier) -> bool:
    if searches := earlier.all(Found):
        return not any(found.candidates for found in searches)
    return not any(intent.is_purchase for intent in earlier.all(Intent))


@model_step(prompt=_PROMPT, schema=Words, show=_show, adopt=_adopt)
@tool(backend="planner", terminal=True, allowed=_has_no_list_to_give)
async def chat_fallback(ctx: Context, args: Chained) -> Closing:
    """Answer a message that is not a purchase, after category_insight or web_search if it needs
    them. Takes no arguments. This ends the request."""
    earlier, intent = ctx.earlier, ctx.earlier.last(Intent)
    if earlier.has(Card) or earlier.has(Pages):
        return Closing(phrase="chat.next")
    if earlier.has(Found):
        return Closing(phrase="chat.nothing")
    return Closing(
        phrase="chat.parting" if _PARTING.search(earlier.message) else "reply.offer",
        unsettled=intent if intent and intent.query and intent.asking(ctx.say) else None,
        learnt=await preference_changes(ctx, intent.tastes if intent else []),
    )
