"""The desk's figures, and the help pages that staff write for unanswered questions."""

from typing import Annotated

from fastapi import APIRouter, Depends, Query

from deskhand.core.messages import identifier
from deskhand.desk import answering
from deskhand.desk.answering import Page, Trial
from deskhand.desk.insights import Insights, insights
from deskhand.knowledge import answers
from deskhand.knowledge.answers import Answer
from deskhand.web.markup import html_of
from deskhand.web.outages import promptly
from deskhand.web.problems import documented
from deskhand.web.service import Deciding, Here, needs

PATIENCE_SECONDS = 60  # a year of a large shop's figures takes longer than a look-up

router = APIRouter(tags=["Staff"], dependencies=[Depends(needs("serve"))])


class NewAnswer(Page, frozen=True):
    topic: str  # its id in the figures


class ShownTrial(Trial, frozen=True):
    reply_html: str | None


class TriedAnswer(Answer, frozen=True):
    questions: list[ShownTrial]


@router.get("/insights")
async def get_insights(here: Here, days: Annotated[int, Query(ge=1, le=366)] = 7) -> Insights:
    """The figures of today and the days before it, in all and by day, and what went unanswered."""
    return await promptly(insights(here.client, days), seconds=PATIENCE_SECONDS)


@router.get("/answers")
async def list_answers(here: Here) -> list[Answer]:
    """The help pages that staff have written, the latest first."""
    return await promptly(answers.every(here.client.pool))


@router.post("/answers", responses=documented(400, 409, 413))
async def add_answer(here: Here, member: Deciding, body: NewAnswer) -> TriedAnswer:
    """Answer a topic with a help page, and see what its questions would now get."""
    adding = answering.answer_topic(here.client, body.topic, body, member.name)
    return await _tried(here, await promptly(adding, seconds=PATIENCE_SECONDS))


@router.get("/answers/{answer_id}")
async def get_answer(here: Here, answer_id: str) -> TriedAnswer:
    """One of those pages, and what its questions would now get."""
    reading = answers.get(here.client.pool, identifier(answer_id, "answer id"))
    return await _tried(here, await promptly(reading))


@router.post("/answers/{answer_id}", responses=documented(400, 413))
async def change_answer(here: Here, member: Deciding, answer_id: str, body: Page) -> TriedAnswer:
    """Replace its words."""
    changing = answering.change(here.client, answer_id, body, member.name)
    return await _tried(here, await promptly(changing))


@router.post("/answers/{answer_id}/remove", status_code=204)
async def remove_answer(here: Here, _: Deciding, answer_id: str) -> None:
    """Its questions are then unanswered again."""
    await promptly(answering.remove(here.client, answer_id))


async def _tried(here: Here, answer: Answer) -> TriedAnswer:
    trials = await promptly(answering.trials(here.client, answer), seconds=PATIENCE_SECONDS)
    shown = [ShownTrial(**dict(one), reply_html=one.reply and html_of(one.reply)) for one in trials]
    return TriedAnswer(**dict(answer), questions=shown)
