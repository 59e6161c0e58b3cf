from deskhand.conversation.closing import close
from deskhand.core.contracts import Progress
from deskhand.core.events import Replied
from deskhand.ops.sweeper import Sweeper
from deskhand.runtime.worker import Runtime
from tests.support.shop import refund


async def test_a_slow_sweep_does_not_apologise_for_a_request_that_has_replied(open_shop):
    shop = await open_shop()
    view = await shop.ask([refund("88232")])
    await shop.client.temporal.get_workflow_handle(view.workflow_id).result()
    runtime = Runtime(shop.client)

    async def statuses():
        return [reply.status for reply in (await shop.client.log(view.request_id)).all(Replied)]

    await Sweeper(runtime)._rescue_request(view.request_id)  # as if listed before its reply
    assert await statuses() == ["needs_confirmation"]

    for _ in ("one worker's sweep", "another's"):
        await close(runtime, Progress(request_id=view.request_id, halt="crashed", error="Lost"))
    assert await statuses() == ["needs_confirmation", "failed"]
