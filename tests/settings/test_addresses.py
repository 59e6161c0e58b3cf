import pytest

from deskhand.core.errors import InvalidInput
from deskhand.settings import Settings, load_settings


def test_origins_are_kept_as_a_browser_sends_them():
    given = "https://Shop.example/, https://m.shop.example:443 http://localhost:8080/"
    assert Settings(http_origins=given).http_origins == (
        "https://shop.example, https://m.shop.example, http://localhost:8080"
    )


@pytest.mark.parametrize(
    ("name", "value", "words"),
    [
        ("HTTP_ORIGINS", "https://shop.example/help", "no path"),
        ("HTTP_ORIGINS", "https://*.shop.example", "no wildcard"),
        ("HTTP_ORIGINS", "shop.example", "'shop.example' is not a site's address"),
        ("PUBLIC_URL", "help.shop.example", "begins with https://"),
        ("PRICE_CURRENCY", "$", "three letters"),
        ("SYNC_EVERY", "5s", "at least 1m"),
        ("APPROVAL_EXPIRE", "400d", "at most 365d"),
        ("APPROVAL_EXPIRE", "0", "more than 0s"),
        ("TOKEN_SECRET", "short", "at least 32 characters"),
    ],
)
def test_a_wrong_setting_is_explained_in_words(monkeypatch, tmp_path, name, value, words):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv(f"DESKHAND_{name}", value)
    with pytest.raises(InvalidInput, match=f"DESKHAND_{name}: .*{words}"):
        load_settings()
