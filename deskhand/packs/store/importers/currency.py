"""The currency of a file that leaves it open."""

from dataclasses import replace

from deskhand import Context
from deskhand.sdk.importing import Job


async def with_usual_currency(ctx: Context, job: Job) -> Job:
    """There is one only if the shop has used no other."""
    if job.currency:
        return job
    known = await ctx.db.fetch(
        """
        SELECT currency FROM store.products WHERE listed_sku IS NOT NULL
        UNION SELECT currency FROM store.orders WHERE fingerprint IS NOT NULL
        """
    )
    return replace(job, usual_currency=known[0]["currency"]) if len(known) == 1 else job
