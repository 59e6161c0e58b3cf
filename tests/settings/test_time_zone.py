import pytest
import tzlocal

from deskhand.db import migrate
from deskhand.db.connection import open_pool
from deskhand.packs.loading.registry import Registry
from deskhand.runtime.client import connect
from deskhand.settings import Settings


@pytest.fixture
def on_a_machine_in(monkeypatch):
    def settings(zone, **given):
        monkeypatch.setenv("TZ", zone)
        monkeypatch.setattr(tzlocal.unix, "_cache_tz_name", None)
        return Settings(**given)

    monkeypatch.delenv("DESKHAND_TIMEZONE")
    return settings


async def zone_of(settings, addresses):
    async with connect(settings, Registry(settings), addresses) as client:
        ctx = client.registry["store"].context(client.pool)
        assert ctx.settings.timezone == ctx.say.zone == client.settings.timezone
        return ctx.settings.timezone.key


async def test_a_new_installation_takes_its_machines_zone_and_keeps_it(servers, on_a_machine_in):
    new = await servers.new_database(template="template1")
    assert await zone_of(on_a_machine_in("America/Chicago"), new) == "America/Chicago"
    assert await zone_of(on_a_machine_in("Europe/Paris"), new) == "America/Chicago"
    assert await zone_of(on_a_machine_in("UTC", timezone="Asia/Tokyo"), new) == "Asia/Tokyo"


async def test_an_earlier_installation_keeps_shanghais(
    servers, on_a_machine_in, tmp_path, monkeypatch
):
    for path in migrate.ENGINE_MIGRATIONS.glob("000[1-8]_*.sql"):
        (tmp_path / path.name).symlink_to(path)
    earlier = await servers.new_database(template="template1")
    async with await open_pool(earlier.database_url, size=2, statement_cache=0) as db:
        with monkeypatch.context() as released:
            released.setattr(migrate, "ENGINE_MIGRATIONS", tmp_path)
            await migrate.migrate(db, {})
    assert await zone_of(on_a_machine_in("America/Chicago"), earlier) == "Asia/Shanghai"


def test_a_machine_whose_zone_has_no_name_goes_by_utc(on_a_machine_in, monkeypatch):
    def nameless():
        raise LookupError

    monkeypatch.setattr("deskhand.settings.get_localzone_name", nameless)
    assert on_a_machine_in("CST-8").timezone.key == "UTC"


def test_naming_the_machines_own_zone_restarts_the_worker(on_a_machine_in):
    unnamed = on_a_machine_in("Europe/London")
    named = on_a_machine_in("Europe/London", timezone="Europe/London")
    assert unnamed.fingerprint() != named.fingerprint()


@pytest.mark.parametrize(
    ("name", "value", "advice"),
    [
        ("timezone", "new york", "like America/New_York"),
        ("timezone", "Mars", "like Europe/London"),
        ("approval_expire", "2weeks", "a number with s, m, h or d"),
    ],
)
def test_a_zone_or_a_period_that_cannot_be_read_gets_an_example(name, value, advice):
    with pytest.raises(ValueError, match=advice):
        Settings(**{name: value})
