"""Checking the web addresses among the settings."""

import re

_ORIGIN = re.compile(r"(https?://[\w.:\[\]-]+)/?")


def checked_web_address(address: str) -> str:
    if not re.match(r"https?://[^\s/]", address):
        raise ValueError("give a whole address, which begins with https:// or http://")
    return address


def checked_origins(listed: str) -> str:
    """Each as a browser sends it: in lower case, with no last slash and no default port."""
    origins = []
    for given in listed.replace(",", " ").split():
        if not (found := _ORIGIN.fullmatch(given.lower())):
            raise ValueError(
                f"{given!r} is not a site's address. Write each like https://shop.example, "
                "with no path and no wildcard"
            )
        origins.append(found[1].removesuffix(":443" if found[1].startswith("https:") else ":80"))
    return ", ".join(origins)
