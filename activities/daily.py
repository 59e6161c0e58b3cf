"""The activity that runs the packs' daily jobs."""

from temporalio import activity

from activities.supervision import supervised
from deskhand.core.contracts import DAILY_ACTIVITY
from deskhand.ops import daily
from deskhand.runtime.client import Client


class DailyActivities:
    def __init__(self, client: Client) -> None:
        self._client = client

    @activity.defn(name=DAILY_ACTIVITY)
    async def run(self) -> None:
        async with supervised():
            await daily.run_jobs(self._client)
