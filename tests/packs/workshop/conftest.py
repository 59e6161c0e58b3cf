import asyncio
from dataclasses import dataclass

import pytest

from deskhand.core.actions import Report
from deskhand.core.events import Replied
from deskhand.desk.work import at_rest, report_work
from tests.support import eventually
from tests.support.shop import Shop

Q5_BRAKES = "Replace the Q5's brake discs and guide pins"


@dataclass
class Workshop(Shop):
    def message(self, content, **options):
        return super().message(content, customer=None, staff="adviser", **options)

    async def start(self, content, yes=True, **options):
        return await self.rest(await self.ask(content, yes=yes, **options))

    async def rest(self, view):
        return await asyncio.wait_for(at_rest(self.client, view.request_id), 60)

    async def report(self, view, outcome, note=None, target=None, items=(), by="foreman"):
        report = Report(outcome=outcome, by=by, note=note, items=items)
        await report_work(self.client, target or view.actions[-1].name, report)
        return await self.rest(view)

    async def answer(self, view, text):
        await self.ask(text, conversation=view.conversation_id)
        return await self.rest(view)

    async def finish(self, view):
        return await self.report(await self.report(view, "done"), "passed")

    async def reaches(self, view, status):
        async def there():
            now = await self.client.view(view.request_id)
            return now.status == status and now

        return await eventually(there)

    async def said(self, view):
        return "\n".join(reply.text for reply in (await self.log(view)).all(Replied))

    async def stock(self):
        return dict(await self.db.fetch("SELECT sku, stock FROM workshop.parts"))

    async def held(self):
        """Every bay, technician and part that some order holds."""
        rows = await self.db.fetch(
            """
            SELECT id FROM workshop.bays WHERE order_id IS NOT NULL
            UNION ALL SELECT technician FROM workshop.jobs WHERE outcome IS NULL
            UNION ALL SELECT sku FROM workshop.lines WHERE state IN ('reserved', 'picked')
            """
        )
        return sorted(row[0] for row in rows)


@pytest.fixture
def open_workshop(open_shop):
    async def opened(**options):
        return Workshop((await open_shop(**options)).client, "workshop")

    return opened


@pytest.fixture(scope="package")
async def _shared(servers):
    async with servers.shop() as shop:
        yield Workshop(shop.client, "workshop")


@pytest.fixture
async def workshop(_shared):
    """Shared, so each test must see its orders to an end."""
    yield _shared
    assert await _shared.held() == []


def repair(vehicle, *repairs, **more):
    args = {"vehicle": vehicle, "repairs": repairs, **more}
    return [{"id": "order", "skill": "repair-vehicle", "args": args}]


def results(view, tool):
    return [step.result for step in view.steps if step.tool == tool and step.result]


def report_of(view):
    [report] = results(view, "execution_report")
    return report


def setbacks(view):
    steps = report_of(view)["steps"]
    return [step["outcome"] for step in steps if step["outcome"] not in ("done", "not_reached")]


def awaited(view):
    return [action.tool for action in view.actions if action.state == "awaiting_report"]
