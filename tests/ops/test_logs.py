import json
import logging
import sys
from importlib import import_module
from types import SimpleNamespace

import pytest

from deskhand.core.errors import DeskhandError
from deskhand.ops.embedded.daemons import readable
from deskhand.ops.telemetry.asgi import Measured
from deskhand.ops.telemetry.logs import Formatter

WORD = "xylophone"


def line(logger, message, *args, error=None, redact=True, **extra):
    exc_info = (type(error), error, error.__traceback__) if error else None
    record = logging.LogRecord(logger, logging.ERROR, __file__, 1, message, args, exc_info)
    vars(record).update(extra)
    return json.loads(Formatter("worker", redact=redact).format(record))


def raised():
    try:
        try:
            raise ExceptionGroup(WORD, [KeyError(WORD)])
        except ExceptionGroup as group:
            group.add_note(WORD)
            raise ValueError(WORD) from group
    except ValueError:
        return sys.exception()


@pytest.mark.parametrize(
    ("logger", "message", "args", "shown"),
    [
        ("deskhand.engine", "The tool %s failed: %s", ("echo", KeyError(WORD)), "The tool echo failed: KeyError"),
        ("deskhand.engine", "Mend this: %s", (DeskhandError("policy.toml"),), "Mend this: policy.toml"),
        ("some_pack", "Could not look up %r in %.1f s", (WORD, 2.0), "Could not look up … in … s"),
        ("some_pack", KeyError(WORD), (), "…"),
        ("asyncio", f"Task exception was never retrieved\nfuture: {WORD}", (), "Task exception was never retrieved…"),
        ("asyncio", f"Exception in callback tell('{WORD}')", (), "Exception in callback tell…"),
        ("temporalio.core", f"[TMPRL1100] Nondeterminism error: {WORD}", (), "[TMPRL1100] Nondeterminism error…"),
        ("some_pack", f'{{"text": "{WORD}"}}', (), "…"),
        ("some_pack", f"'{WORD}' is unknown", (), "…"),
    ],
)  # fmt: skip
def test_a_message_keeps_its_wording_and_loses_its_data(logger, message, args, shown):
    assert line(logger, message, *args)["message"] == shown


def test_a_message_that_cannot_be_formatted_does_not_spill_its_arguments():
    assert "could not be formatted" in line("deskhand.engine", "%d", WORD)["message"]


def test_a_traceback_has_types_and_places_and_only_at_debug_its_messages():
    entry = line("deskhand.engine", "It failed", error=raised())
    kinds = [row for row in entry["error"].splitlines() if not row.startswith(" ")]
    assert kinds == ["KeyError", "ExceptionGroup", "ValueError"]
    assert "test_logs.py" in entry["error"]
    assert WORD not in json.dumps(entry)
    assert WORD in line("deskhand.engine", "It failed", error=raised(), redact=False)["error"]


def test_a_process_that_dies_of_a_missing_module_names_it_and_the_place():
    with pytest.raises(ModuleNotFoundError) as caught:
        import_module("no_such_library")
    entry = line("deskhand.engine", "It failed", error=caught.value)
    message, kind, place = readable(json.dumps(entry)).splitlines()
    assert (message, kind) == ("It failed", "ModuleNotFoundError: no_such_library")
    assert place == entry["error"].splitlines()[-1]
    assert readable("FATAL: no space left") == "FATAL: no space left"


def test_of_temporals_fields_only_the_ids_are_kept():
    core = SimpleNamespace(fields={"run_id": "r1", "failure": WORD})
    entry = line("temporalio.core", "Failing workflow task", temporal_log=core)
    assert entry["run_id"] == "r1"
    assert WORD not in json.dumps(entry)


@pytest.mark.parametrize(("method", "label"), [("POST", "POST"), (WORD, "other")])
async def test_http_is_logged_by_its_route_even_when_it_crashes(caplog, method, label):
    async def app(scope, receive, send):
        scope["route"] = SimpleNamespace(path_format="/conversations/{id}")
        raise KeyError(WORD)

    scope = {"type": "http", "method": method, "path": f"/conversations/{WORD}"}
    with caplog.at_level(logging.INFO, "deskhand"), pytest.raises(KeyError):
        await Measured(app)(scope, None, None)
    [record] = [record for record in caplog.records if record.name == Measured.__module__]
    entry = json.loads(Formatter("api", redact=True).format(record))
    assert (entry["method"], entry["route"], entry["status"]) == (label, "/conversations/{id}", 500)
    assert WORD not in json.dumps(entry)
