import contextlib
import gc
import os

import pytest
from hypothesis import settings as hypothesis_settings

from deskhand.ops.embedded import temporal_server
from deskhand.ops.embedded.services import Services
from deskhand.settings import Settings
from tests.support import ROOT, forget_settings
from tests.support.lab import Lab
from tests.support.model import ScriptedModel
from tests.support.peers import receiving
from tests.support.shop import Servers
from tests.support.smtp import SmtpServer
from tests.support.tuning import tuned_temporal

hypothesis_settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
hypothesis_settings.load_profile("seeded")

gc.set_threshold(20_000)  # as `starter.main` does
forget_settings()
os.environ["DESKHAND_TIMEZONE"] = "Asia/Shanghai"  # the demo shop's, whatever this machine's is

SLOW_SECONDS = 600
# The quick run goes end to end through the engine and returns, and only unit-tests these.
SLOW_END_TO_END = (
    "tests/channels/",
    "tests/connectors/",
    "tests/conversation/test_repair_by_choices.py",
    "tests/conversation/test_without_a_model",
    "tests/desk/",
    "tests/evaluation/",
    "tests/knowledge/",
    "tests/ops/",
    "tests/packs/market/",
    "tests/packs/store/backends/",
    "tests/packs/store/changes/",
    "tests/packs/store/dialogue/",
    "tests/packs/store/importers/",
    "tests/packs/store/sync/",
    "tests/packs/workshop/",
    "tests/visitors/",
    "tests/web/",
)
# These have the longest files, which would leave cores idle if they came last.
FIRST = ("tests/slow/", "tests/web/", "tests/cli/", "tests/docs/", "tests/packs/")


@pytest.hookimpl(tryfirst=True)  # before `-m` selects
def pytest_collection_modifyitems(items):
    items.sort(key=lambda item: not item.nodeid.startswith(FIRST))
    for item in items:
        is_end_to_end = "servers" in item.fixturenames
        if item.nodeid.startswith(("tests/slow/", *(SLOW_END_TO_END if is_end_to_end else ()))):
            item.add_marker(pytest.mark.slow)
        if item.get_closest_marker("slow"):
            item.add_marker(pytest.mark.timeout(SLOW_SECONDS))


@pytest.fixture(scope="session", autouse=True)
def no_default_home(tmp_path_factory):
    """A test that names no home must not reach the developer's own."""
    os.environ["XDG_DATA_HOME"] = str(tmp_path_factory.mktemp("data"))


@pytest.fixture(scope="session")
def addresses(tmp_path_factory):
    temporal = tuned_temporal(Settings(), tmp_path_factory.mktemp("bin"))
    settings = Settings(home=tmp_path_factory.mktemp("home"), temporal_bin=temporal)
    services = Services(settings, ROOT / "worker.py")
    try:
        with pytest.MonkeyPatch.context() as patch:
            # No test cuts this server's power, so it need not wait for the disk.
            pragmas = [*temporal_server._TUNING["--sqlite-pragma"], "synchronous=OFF"]
            pragmas.remove("synchronous=FULL")
            patch.setitem(temporal_server._TUNING, "--sqlite-pragma", pragmas)
            started = services.start("none")
        yield started
    finally:
        services.stop()


@pytest.fixture(scope="session")
async def servers(addresses):
    return await Servers.prepare(addresses)


@pytest.fixture(scope="session")
async def shop(servers):
    """The demo shop with no model, shared by the tests that change nothing."""
    async with servers.shop() as opened:
        yield opened


@pytest.fixture
async def open_shop(servers):
    """Opens a shop with a database of its own; keywords are settings."""
    async with contextlib.AsyncExitStack() as stack:
        yield lambda **options: stack.enter_async_context(servers.shop(**options))


@pytest.fixture
def lab():
    return Lab()


@pytest.fixture
async def model():
    async with ScriptedModel() as scripted:
        yield scripted


@pytest.fixture
async def second_model():
    async with ScriptedModel() as scripted:
        yield scripted


@pytest.fixture
async def smtp():
    async with SmtpServer() as server:
        yield server


@pytest.fixture
async def receiver():
    async with receiving() as listening:
        yield listening
