"""Sending a write to a live backend, outside any transaction, and recording how it went."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from datetime import datetime, timedelta
from functools import partial
from typing import TypeVar

import httpx2

from deskhand.actions import dispatch
from deskhand.actions.results import with_account
from deskhand.core.actions import UNDER_WAY, Action
from deskhand.core.errors import RetryLater
from deskhand.core.model import Json
from deskhand.core.text import cut_json, jsonable
from deskhand.core.tools import Busy, InDoubt, NotSent, Pending, TurnedDown, Unavailable
from deskhand.db import actions
from deskhand.db.connection import Queryable, is_outage, short_transaction
from deskhand.runtime.worker import Runtime
from deskhand.sdk.tools import Sender, Write, WriteTool

logger = logging.getLogger(__name__)

T = TypeVar("T")
Move = Callable[[Action, datetime, str], Action]

# A request whose answer was lost may still be on its way, so no trace of it proves little at first.
TIME_TO_SHOW = timedelta(seconds=30)


def backoff(attempt: int) -> float:
    return min(0.2 * (1 << min(attempt, 9)), 60)


@dataclass(frozen=True)
class Sending:
    runtime: Runtime
    tool: WriteTool

    async def resume(self, action: Action, attempt: int) -> str:
        """It is not judged again: the backend's records may already show it as made."""
        assert action.dispatch
        if action.dispatch.finding:
            return await self._finish(action)
        sender = self.tool.sender
        if sender and sender.follow_up and not action.needs_person:
            try:
                is_made = await self._call(sender.follow_up(self._write(action), action.verdict))
            except Exception as error:
                return await self._after(error, _after_following_up(error), action, attempt)
            if is_made:
                return await self._record_surely(action, {})
            has_had_time = await actions.now(self.runtime.pool) > action.dispatch.at + TIME_TO_SHOW
            if not (has_had_time or action.dispatch.repeatable_until):
                raise RetryLater("The backend does not show the write yet", backoff(attempt))
        move = partial(dispatch.repeated, takes_key=bool(sender and sender.takes_key))
        action, took = await actions.change(self.runtime.pool, action.id, move)
        if not took or action.needs_person or not action.dispatch:
            return action.state
        return await self.send(action, action.dispatch.count)

    async def send(self, action: Action, attempt: int) -> str:
        """Only whoever has just stored the action's dispatch may call this."""
        sender = self.tool.sender
        assert sender
        try:
            args = self.tool.args.model_validate(action.args)
            answer = await self._call(sender.send(self._write(action), args, action.verdict))
        except Exception as error:
            return await self._after(error, _after_sending(error, sender), action, attempt)
        return await self._record_surely(action, answer)

    async def _finish(self, action: Action) -> str:
        """Staff have found it made, which they may have judged by its money alone."""
        sender = self.tool.sender
        try:
            if sender and sender.finish:
                await self._call(sender.finish(self._write(action), action.verdict))
        except Exception as error:
            logger.warning("Action %s could not be finished: %s", action.id, type(error).__name__)
            is_told = isinstance(error, Unavailable | TurnedDown | InDoubt)
            move = partial(
                dispatch.unfinished, cause=str(error) if is_told else type(error).__name__
            )
            action, _ = await actions.change(self.runtime.pool, action.id, move)
            if action.needs_person:
                return action.state
        return await self._record(action, {})

    async def _call(self, call: Awaitable[T]) -> T:
        timeout = self.tool.timeout or self.runtime.settings.step_timeout
        try:
            async with self.runtime.backend_slots[self.tool.backend], asyncio.timeout(timeout):
                return await call
        except TimeoutError:
            raise Unavailable(f"no answer within {timeout:g} s") from None

    async def _record_surely(self, action: Action, answer: Json) -> str:
        while True:  # the answer exists only here, so it must outlast an outage of Postgres
            try:
                return await self._record(action, answer)
            except Exception as error:
                if not is_outage(error):
                    logger.exception("Action %s was made, but could not be recorded", action.id)
                    cause = "the backend made it, but recording it failed; see the worker's log"
                    move = partial(dispatch.handed_to_staff, cause=cause)
                    return (await actions.change(self.runtime.pool, action.id, move))[0].state
                await asyncio.sleep(1)

    async def _record(self, action: Action, answer: Json) -> str:
        async with short_transaction(self.runtime.pool) as db:
            await actions.lock_resource(db, action.verdict.resource)
            action = await actions.get(db, action.id, lock=True)
            if action.state in UNDER_WAY:
                write = self._write(action, db)
                entry = await self.tool.commit(write, action.verdict)
                action = with_account(action, entry, write)
                whole = jsonable({**answer, **entry.model_dump()})
                result = cut_json(whole, self.runtime.settings.max_result_bytes)
                action = action.entering("done", await actions.now(db), result=result, error=None)
                await actions.save(db, action)
            elif answer and action.state != "done":
                logger.error("The backend made action %s after staff found it had not", action.id)
        return action.state

    async def _after(self, error: Exception, move: Move, action: Action, attempt: int) -> str:
        cause = str(error)
        if not isinstance(error, Unavailable | TurnedDown | Pending | InDoubt):
            logger.error("The write %s failed", self.tool.name, exc_info=error)
            cause = type(error).__name__
        elif isinstance(error, NotSent):  # it is tried without limit, and nobody else is told
            logger.warning("Action %s waits for its backend. %s", action.id, cause)
        moved, _ = await actions.change(
            self.runtime.pool, action.id, lambda a, now: move(a, now, cause)
        )
        if moved.news != action.news or moved.needs_person:
            return moved.state  # so that the customer is told
        raise RetryLater(f"The write is not settled yet: {cause}", backoff(attempt))

    def _write(self, action: Action, db: Queryable | None = None) -> Write:
        agent = self.runtime.registry.agent_for(action.caller)
        return agent.write_context(db or self.runtime.pool, action)


def _after_sending(error: Exception, sender: Sender) -> Move:
    match error:
        case NotSent():
            return dispatch.not_sent
        case Busy():
            return dispatch.busy
        case TurnedDown():
            return dispatch.turned_down
        case InDoubt():
            return dispatch.handed_to_staff
    return _after_following_up(error) if sender.follow_up else dispatch.unanswered


def _after_following_up(error: Exception) -> Move:
    match error:
        case TurnedDown():
            return dispatch.failed
        case Pending():
            return partial(dispatch.pending, job=error.job)
        case Unavailable() | OSError() | httpx2.TransportError():
            return dispatch.to_follow_up
    return dispatch.handed_to_staff
