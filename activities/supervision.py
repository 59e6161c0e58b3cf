"""What every activity needs: a heartbeat, and errors in Temporal's terms."""

import asyncio
import logging
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from datetime import timedelta

from temporalio import activity
from temporalio.exceptions import ApplicationError, ApplicationErrorCategory
from temporalio.service import RPCError

from deskhand.core.errors import DeskhandError, RetryLater
from deskhand.core.text import clean, cut_text
from deskhand.core.tools import NoAnswer, Unavailable
from deskhand.db.connection import is_outage

logger = logging.getLogger(__name__)

HEARTBEAT_SECONDS = 0.5


@asynccontextmanager
async def supervised(*, retry_bugs: bool = False) -> AsyncIterator[None]:
    """Transient errors are left retryable. Messages go into histories, so they hold no data."""
    heart = asyncio.create_task(_beat())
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
    finally:
        heart.cancel()


def _brief(error: Exception) -> str:
    return cut_text(clean(str(error)), 1000)


async def _beat() -> None:
    while True:
        await asyncio.sleep(HEARTBEAT_SECONDS)
        activity.heartbeat()
