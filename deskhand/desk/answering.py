"""Answering a topic: its help page, and what its questions would now get."""

from typing import Annotated, Literal

from pydantic import AfterValidator, Field, StringConstraints

from deskhand.conversation.rehearsal import rehearse
from deskhand.core.cards import Masked
from deskhand.core.errors import Conflict
from deskhand.core.events import Planned, StepEnded
from deskhand.core.messages import identifier
from deskhand.core.model import Record, Written
from deskhand.core.text import clean, reply_language
from deskhand.db import questions
from deskhand.desk.topics import wordings_like
from deskhand.knowledge import answers
from deskhand.knowledge.answers import Answer
from deskhand.knowledge.search import search
from deskhand.knowledge.sources import take_turn
from deskhand.runtime.client import Client
from deskhand.runtime.worker import Runtime

MOST_TRIED = 20


def _with_words(text: str) -> str:
    if not any(character.isalnum() for character in text):
        raise ValueError("it needs some words")
    return text


_Text = Annotated[str, StringConstraints(strip_whitespace=True), AfterValidator(clean)]


class Page(Written, frozen=True):
    title: Annotated[_Text, AfterValidator(_with_words)] = Field(max_length=120)
    text: Annotated[_Text, AfterValidator(_with_words)] = Field(max_length=4000)
    keywords: _Text = Field(
        default="", max_length=130, description="Other words that customers use for it"
    )


class Trial(Record, frozen=True):
    """How a question would be answered now, with no model."""

    question: Masked
    count: int  # how often it was asked
    # The page is quoted, or is offered as a choice; the search has it but rules go elsewhere; or not.
    result: Literal["quoted", "offered", "found", "not_found"]
    reply: str | None  # None if it would need the customer's own records


async def answer_topic(client: Client, topic_id: str, page: Page, by: str) -> Answer:
    pool, topic_id = client.pool, identifier(topic_id, "topic id")
    gone = Conflict("That topic is no longer unanswered. A colleague may have just answered it.")
    if not (asked := await questions.asked_in(pool, topic_id)):
        raise gone
    pack, texts = asked[0], await wordings_like(pool, *asked)
    async with pool.acquire() as db, db.transaction():
        await take_turn(db, pack)
        if not await questions.asked_in(db, topic_id):
            raise gone
        answer = await answers.add(db, pack, page.title, page.text, page.keywords, by)
        await questions.mark_answered(db, answer.id, pack, texts)
    return answer


async def change(client: Client, answer_id: str, page: Page, by: str) -> Answer:
    async with client.pool.acquire() as db, db.transaction():
        answer_id = identifier(answer_id, "answer id")
        return await answers.change(db, answer_id, page.title, page.text, page.keywords, by)


async def remove(client: Client, answer_id: str) -> None:
    """Its questions are then unanswered again."""
    async with client.pool.acquire() as db, db.transaction():
        await answers.remove(db, identifier(answer_id, "answer id"))


async def trials(client: Client, answer: Answer) -> list[Trial]:
    if answer.pack not in client.registry.agents:
        return []
    asked = await questions.answered_by(client.pool, answer.id, MOST_TRIED)
    return [await _trial(client, answer, text, count) for text, count in asked]


async def _trial(client: Client, answer: Answer, text: str, count: int) -> Trial:
    log, reply = await rehearse(Runtime(client), answer.pack, text)
    cited = (seen.subject for end in log.all(StepEnded) for seen in end.observations)
    offered = (o for plan in log.all(Planned) if plan.question for o in plan.question.options)
    language = reply_language(text, client.settings.language)
    result = "not_found"
    if any(answer.document in subject for subject in cited):
        result = "quoted"
    elif any(answer.title in str(value) for option in offered for value in option.args.values()):
        result = "offered"
    else:
        found = await search(client.pool, client.settings, answer.pack, text, language)
        result = "found" if any(one.document == answer.document for one in found) else result
    return Trial(question=text, count=count, result=result, reply=reply)
