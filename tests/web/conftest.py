import contextlib
import os
import shutil

import pytest
from playwright.async_api import async_playwright

from tests.connectors.conftest import running_system  # noqa: F401
from tests.support.lab import Lab
from tests.web.support import served


@pytest.fixture(scope="package")
def bench():
    """The lab pack of the shared shop. Tests keep apart by giving their steps names of their own."""
    return Lab()


@pytest.fixture(scope="package")
async def web_shop(servers, bench):
    async with servers.shop(lab=bench, http_messages_per_minute=1000, step_attempts=1) as shop:
        yield shop


@pytest.fixture(scope="package")
async def api(web_shop):
    async with served(web_shop.client) as api:
        yield api


@pytest.fixture
async def new_order(web_shop):
    """A delivered order of c1003's, large enough to need a supervisor."""
    agent = web_shop.client.registry["store"]
    return await agent.pack.new_demo_record(agent.context(web_shop.db))


@pytest.fixture
async def serve(open_shop):
    """Serves a client of the test's own."""
    async with contextlib.AsyncExitStack() as stack:
        yield lambda client: stack.enter_async_context(served(client))


@pytest.fixture(scope="package")
async def browser():
    program = next(
        filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None
    )
    if program is None:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("Chromium is not on PATH")
    async with async_playwright() as playwright:
        yield await playwright.chromium.launch(executable_path=program)


@pytest.fixture
async def visit(browser, api):
    """Opens a page. None may raise, break its content policy, go elsewhere or put a token in an address."""
    contexts, faults = [], []

    async def open_page(path, api=api, **options):
        def check(request):
            if not request.url.removeprefix("blob:").startswith(api.url) or "eyJ" in request.url:
                faults.append(request.url)

        context = await browser.new_context(**{"locale": "en-GB", **options})
        contexts.append(context)
        page = await context.new_page()
        page.on("pageerror", faults.append)
        page.on(
            "console",
            lambda line: "Content Security Policy" in line.text and faults.append(line.text),
        )
        page.on("request", check)
        await page.goto(api.url + path)
        return page

    yield open_page
    for context in contexts:
        await context.close()
    assert faults == []
