"""The text of a mail, in whichever form and character set it came, and its files."""

import contextlib
import html
import re
from collections.abc import Iterator
from email.message import EmailMessage, MIMEPart

from selectolax.lexbor import LexborHTMLParser

from deskhand.core.errors import InvalidInput
from deskhand.importing.encoding import decode
from deskhand.runtime.attachments import Upload

# What mail programs mean by these labels is a larger character set, or one that Python names otherwise.
_CHARSETS = {
    "gb2312": "gb18030",
    "gbk": "gb18030",
    "iso-8859-1": "cp1252",
    "iso-8859-8-i": "iso-8859-8",
    "ks_c_5601-1987": "cp949",
    "shift_jis": "cp932",
    "windows-874": "cp874",
}
_NO_WORDS = "head, style, script"
_NOT_THEIR_WORDS = (
    f"{_NO_WORDS}, blockquote, .gmail_quote, .gmail_signature, .yahoo_quoted, .moz-signature"
)
_BLOCKS = "br, div, p, li, tr, hr, h1, h2, h3, h4, h5, h6"
_MOST_BYTES_OF_A_LOGO = 30_000
_BREAK = "\N{LINE SEPARATOR}"
_MOST_HTML_CHARACTERS = 100_000  # without its pictures; deep nesting takes the parser long


def text_of(mail: EmailMessage, *, with_quotes: bool = False) -> str:
    """Raises `InvalidInput` if its character set cannot be told."""
    plain = "\n".join(map(_decoded, _plain_parts(mail)))
    if plain.strip():
        # QQ Mail leaves HTML's entities in its plain text.
        return re.sub(r"&(nbsp|amp|lt|gt|quot|#39);", lambda found: html.unescape(found[0]), plain)
    rich = mail.get_body(("html",))
    return _without_tags(_decoded(rich), with_quotes) if rich else ""


def whole_text_of(mail: EmailMessage) -> str:
    """With what it quotes, and each mail that is attached to it."""
    texts = [text_of(mail, with_quotes=True)]
    for part in mail.walk():
        if part.get_content_type() == "message/rfc822":
            inner = part.get_content()
            fields = [
                f"{name}: {inner[name]}" for name in ("From", "Date", "Subject") if inner[name]
            ]
            with contextlib.suppress(InvalidInput):
                texts += ["\n".join(fields), text_of(inner, with_quotes=True)]
    return "\n\n".join(texts)


def files_of(mail: EmailMessage) -> Iterator[Upload]:
    """A photo may stand in the text, as a signature's logo does. Only its size tells them apart."""
    for part in mail.walk():
        content, name = part.get_payload(decode=True), part.get_filename()
        is_text = part.get_content_maintype() == "text" and not name
        if not isinstance(content, bytes) or is_text or "-signature" in part.get_content_subtype():
            continue
        is_in_text = "Content-ID" in part and not part.is_attachment()
        if not (is_in_text and len(content) <= _MOST_BYTES_OF_A_LOGO):
            yield Upload(name or part.get_content_maintype(), content)


def _plain_parts(mail: EmailMessage) -> list[MIMEPart]:
    """Apple Mail breaks the text into several parts where a picture stands in it."""
    parts = [
        part
        for part in mail.iter_parts()
        if part.get_content_type() == "text/plain" and not part.get_filename()
    ]
    return parts or [body for body in [mail.get_body(("plain",))] if body]


def _decoded(part: MIMEPart) -> str:
    raw, label = part.get_payload(decode=True), part.get_content_charset("us-ascii")
    assert isinstance(raw, bytes)
    try:
        return raw.decode(_CHARSETS.get(label, label))
    except (LookupError, ValueError):  # the label is wrong
        return decode(raw, "the mail")


def _without_tags(markup: str, with_quotes: bool) -> str:
    page = LexborHTMLParser(re.sub(r"data:[\w/+=;,]+", "", markup)[:_MOST_HTML_CHARACTERS])
    for node in reversed(page.css(_NO_WORDS if with_quotes else _NOT_THEIR_WORDS)):
        node.replace_with(f"{_BREAK}>{_BREAK}" if node.tag == "blockquote" else "")
    for node in page.css(_BLOCKS):
        node.insert_before(_BREAK)
        node.insert_after(_BREAK)
    for node in page.css("td, th"):
        node.insert_after(" ")
    lines = (page.body.text() if page.body else "").split(_BREAK)
    return "\n".join(" ".join(line.split()) for line in lines if line.strip())
