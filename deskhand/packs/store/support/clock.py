"""The time at the shop."""

from datetime import datetime

from deskhand import Args, Context, Result, Voice, tool


class Time(Result):
    now: datetime
    timezone: str

    def render(self, say: Voice) -> str:
        return say("clock.now", now=self.now, zone=self.timezone)


@tool(backend="clock", public=True, local=True)
async def get_current_time(ctx: Context, args: Args) -> Time:
    """The time at the shop. Gives now."""
    zone = ctx.settings.timezone
    return Time(now=ctx.now.astimezone(zone), timezone=zone.key)
