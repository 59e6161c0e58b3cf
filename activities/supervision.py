"""What every activity needs: a heartbeat, a stopwatch, and errors in Temporal's terms."""

import asyncio
import logging
import time
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, contextmanager
from datetime import timedelta

from temporalio import activity
from temporalio.exceptions import ApplicationError, ApplicationErrorCategory
from temporalio.service import RPCError

from deskhand.core.errors import DeskhandError, RetryLater
from deskhand.core.events import metrics
from deskhand.core.text import clean, cut_text
from deskhand.core.tools import NoAnswer, Unavailable
from deskhand.db.connection import is_outage

logger = logging.getLogger(__name__)

HEARTBEAT_SECONDS = 0.9  # so that a quick activity sends none


@asynccontextmanager
async def supervised(*, retry_bugs: bool = False) -> AsyncIterator[None]:
    # A local activity needs none: it lives and dies with its workflow task.
    heart = None if activity.info().is_local else asyncio.create_task(_beat())
    try:
        with _timed(), _in_temporals_terms(retry_bugs):
            yield
    finally:
        if heart:
            heart.cancel()


def is_a_wait(error: ApplicationError) -> bool:
    return error.category == ApplicationErrorCategory.BENIGN


@contextmanager
def _timed() -> Iterator[None]:
    began, outcome = time.monotonic(), "cancelled"
    try:
        yield
        outcome = "ok"
    except ApplicationError as error:
        outcome = "waiting" if is_a_wait(error) else "failed"
        raise
    finally:
        name = activity.info().activity_type
        metrics.ACTIVITIES.labels(name, outcome).observe(time.monotonic() - began)


@contextmanager
def _in_temporals_terms(retry_bugs: bool) -> Iterator[None]:
    """Transient errors are left retryable."""
    try:
        yield
    except RetryLater as wait:
        raise ApplicationError(
            str(wait),
            type="Waiting",
            next_retry_delay=timedelta(seconds=wait.seconds),
            category=ApplicationErrorCategory.BENIGN,
        ) from None
    except NoAnswer:
        raise ApplicationError("The backend replied without an answer", type="NoAnswer") from None
    except Unavailable as error:
        raise ApplicationError(_brief(error), type="Unavailable") from None
    except DeskhandError as error:
        raise ApplicationError(
            _brief(error), type=type(error).__name__, non_retryable=True
        ) from None
    except Exception as error:
        name = type(error).__name__
        if is_outage(error) or isinstance(error, RPCError):
            raise ApplicationError(f"Connection trouble: {name}", type="Unavailable") from None
        logger.exception("The activity %s failed", activity.info().activity_type)
        raise ApplicationError(
            f"{name}. See the worker's log.", type=name, non_retryable=not retry_bugs
        ) from None


def _brief(error: Exception) -> str:
    return cut_text(clean(str(error)), 1000)


async def _beat() -> None:
    while True:
        await asyncio.sleep(HEARTBEAT_SECONDS)
        activity.heartbeat()
