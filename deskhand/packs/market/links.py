"""Links in a reply. Their words and addresses come from strangers."""

import re
from urllib.parse import quote

from deskhand import Markdown
from deskhand.sdk.text import escape

MAX_URL = 700  # characters; five longer ones would crowd out the rest of a reply


def address(url: str | None) -> str | None:
    """A web address that is safe in Markdown and in a page, or None."""
    quoted = quote(url or "", safe="%/:?#&=+,;@!$~")
    return quoted if len(quoted) <= MAX_URL and re.match(r"https?://[^/]", quoted) else None


def link(words: str, url: str | None) -> Markdown:
    return Markdown(f"[{escape(words)}]({to})") if (to := address(url)) else escape(words)
