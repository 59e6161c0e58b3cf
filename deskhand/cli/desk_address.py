"""Where `serve` can be reached, for the links that other commands print."""

import contextlib
from collections.abc import Iterator
from pathlib import Path

from deskhand.settings import Settings

USUAL_PORT = 8000
_LOOPBACK_FOR = {"0.0.0.0": "127.0.0.1", "::": "::1"}


def url_of(host: str, port: int) -> str:
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"


def desk_address(settings: Settings) -> str:
    if url := settings.public_url or settings.http_local_url:
        return url.rstrip("/")
    try:
        return _record(settings).read_text()
    except OSError:
        return url_of("127.0.0.1", USUAL_PORT)


@contextlib.contextmanager
def on_record(settings: Settings, host: str, port: int, *, is_chosen: bool) -> Iterator[None]:
    """A port that the user chose stays on record, since the next `serve` is likely to have it."""
    record = _record(settings)
    with contextlib.suppress(OSError):  # with external services, `serve` needs no home
        settings.home.mkdir(mode=0o700, parents=True, exist_ok=True)
        record.parent.mkdir(exist_ok=True)
        record.write_text(url_of(_LOOPBACK_FOR.get(host, host), port))
    try:
        yield
    finally:
        if not is_chosen:
            with contextlib.suppress(OSError):
                record.unlink()


def _record(settings: Settings) -> Path:
    return settings.home / "run" / "serve.url"
