"""One seeded run on one installation: the conversations, the crashes among them, and the audit."""

import asyncio
import contextlib
import re
import time
from collections import Counter
from dataclasses import dataclass, field
from random import Random

from benchmarks.faults import audit, staff
from benchmarks.faults.customers import Correspondent, Customer, Record
from benchmarks.faults.errands import ERRANDS, tracks
from benchmarks.faults.outside import Outside
from benchmarks.faults.post import Post, open_post
from benchmarks.faults.rig import WORKERS, Rig
from benchmarks.faults.shops import SHOPS, LiveShop
from benchmarks.faults.stories import stories
from benchmarks.faults.storm import PATIENCE_SECONDS, dealt, resume, storm
from deskhand.packs.loading.registry import Registry
from deskhand.runtime.client import Client, connect
from deskhand.sync.watching import sync_now
from tests.support import eventually
from tests.support.channels import all_sent

BACKENDS = ("bank", *SHOPS)
SPARE_SECONDS = 60  # for workflows to end, once the last conversation has

_TALLY = """
    SELECT concat_ws(', ', action->>'tool', 'by staff' || left(action->'mandate'->>'by', 0),
                     action->'receipt'->>'outcome', 'a task' || left(action->'report'->>'by', 0),
                     'looked up' || left(action->'dispatch'->'finding'->>'by', 0), state), count(*)
    FROM deskhand.actions GROUP BY 1
    UNION SELECT 'turns planned by ' || (event->'route'->>'layer'), count(*)
    FROM deskhand.events WHERE key = 'planned:0' GROUP BY 1
    UNION SELECT 'turns in which the model saw results', count(*)
    FROM deskhand.events WHERE key = 'planned:1' AND event->'route'->>'layer' = 'model'
    UNION SELECT 'turns worded by the model', count(*)
    FROM deskhand.events WHERE key = 'replied:0' AND event->>'text' LIKE '%I have looked into it.%'
    UNION SELECT 'turns that could not do all that was asked', count(*)
    FROM deskhand.events WHERE key = 'replied:0' AND event->>'status' IN ('partial', 'failed')
    UNION SELECT 'hand-overs: ' || (event->>'cause'), count(*)
    FROM deskhand.events WHERE event->>'hands_over' = 'true' GROUP BY 1
    ORDER BY 1
"""


@dataclass
class Findings:
    counts: dict[str, int] = field(default_factory=dict)
    resume_seconds: list[float] = field(default_factory=list)
    problems: list[str] = field(default_factory=list)
    stories: dict[str, str] = field(default_factory=dict)  # of every order, if there is a problem

    def stories_behind_problems(self):
        """By the orders that they name, or the ids of requests and actions."""
        ids = re.findall(r"[0-9a-f]{16,}|\b6\d{5}\b", "\n".join(self.problems))
        names = [f"Order {one}:" if one in self.stories else one for one in ids]
        return [story for story in self.stories.values() if any(one in story for one in names)]


@dataclass
class Stage:
    """An installation, and everything around it."""

    seed: int
    rig: Rig
    client: Client
    outside: Outside
    post: Post
    shop: LiveShop | None
    record: Record = field(default_factory=Record)
    customers: list[Customer] = field(default_factory=list)

    async def play(self, conversations, crashes, resumes=0, errands=ERRANDS):
        found, dice = Findings(), Random(self.seed)
        customers = [await self._customer(one) for one in dealt(errands, conversations, dice)]
        began = time.monotonic()
        found.problems = await storm(self.rig, customers, crashes, dice)
        seconds = round(time.monotonic() - began)
        with contextlib.suppress(TimeoutError):  # the audit says what is missing
            await all_sent(self.client.pool)
        for _ in range(resumes):
            timing = resume(self.rig, self.outside, await self._customer(tracks))
            found.resume_seconds.append(await asyncio.wait_for(timing, PATIENCE_SECONDS))
        found.problems += [one async for one in audit.workflows(self.client, SPARE_SECONDS)]
        found.problems += await self.audit()
        found.problems += [one async for one in audit.rebuilt(self.client)]
        found.counts = {"conversations": conversations, "s for them": seconds}
        found.counts |= await self._counts()
        if found.problems:
            diary = self.outside.troubles.diary + self.rig.diary
            found.stories = await stories(self.client, self.customers, diary)
        return found

    async def audit(self):
        """Deskhand's records against those that everybody else has kept."""
        client, record, shop = self.client, self.record, self.shop
        checks = (
            audit.unanswered(client, record),
            audit.untold(client),
            audit.wording(client),
            audit.live_shop(client, record, shop)
            if shop
            else audit.money(client, record, self.outside.payouts),
            audit.returns(record, shop or self.outside),
            audit.consent(client, record),
            audit.hand_overs(client, record),
            audit.mail(client, self.post),
            audit.logs(self.rig),
        )
        return [problem for check in checks async for problem in check]

    async def _customer(self, errand):
        number, kind = len(self.customers), Correspondent if errand.by_mail else Customer
        order, dice = str(600_000 + number), Random(f"{self.seed} {number}")
        self.customers.append(
            one := kind(self.client, self.record, order, errand, dice, self.shop, self.post)
        )
        await one.buy()
        return one

    async def _counts(self):
        copies = Counter(mail["Message-ID"] for mail in self.post.mails)
        return {
            "messages": len(self.record.accepted),
            "mails in": self.post.written.total(),
            "mails out": len(copies),
            "mails out again, as copies": copies.total() - len(copies),
            "replies by staff": len(self.record.staff_replies),
            **dict(await self.client.pool.fetch(_TALLY)),
            **{f"{name}: killed": count for name, count in sorted(self.rig.kills.items())},
            **dict(sorted(self.outside.troubles.counts.items())),
        }


@contextlib.asynccontextmanager
async def staged(home, seed, backend="bank", *, honours_keys=True, policy=None):
    async with (
        Outside(seed, honours_keys) as outside,
        open_post(outside.troubles) as post,
        SHOPS[backend](outside.troubles) if backend in SHOPS else contextlib.nullcontext() as shop,
        Rig(home, outside.url, policy, shop, post) as rig,
        connect(rig.settings, Registry(rig.settings), rig.addresses) as client,
    ):
        outside.troubles.is_calm = True
        await staff.hire(client.pool)
        if not shop:
            await client.load_demo()
        await asyncio.gather(*map(rig.start, WORKERS))
        if shop:
            await sync_now(client, "store", lambda done, total: None)
        # Mail that is there before a worker has first looked is never answered.
        await eventually(lambda: client.pool.fetchval("SELECT true FROM deskhand.mailboxes"))
        outside.troubles.is_calm = False
        yield Stage(seed, rig, client, outside, post, shop)
