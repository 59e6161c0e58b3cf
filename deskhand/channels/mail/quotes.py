"""Leaving only what the sender has newly written: no quoted mail, and no signature.

Either mistake can turn into consent: keeping a quoted "yes", or cutting the "but" after a real one.
So the library's cuts are taken only where they look right, and its gaps are filled here.
"""

import re
from email.headerregistry import Address
from itertools import dropwhile

from mailparser_reply.parser import EmailMessage as SplitMail

from deskhand.channels.mail import letters

_LANGUAGES = ("en", "zh", "ja", "de", "fr", "es")
# The library's patterns take cubic time on a long line, and a header or a closing is short.
_LINE_CHARACTERS, _MOST_LINES = 160, 100

_RULE = re.compile(r"-{2,} ?(original|原始邮件|回复的原邮件|forwarded|转发)[^-]*-{2,}|_{20,}", re.I)
_FORWARD_RULE = re.compile(r"-{2,} ?(forwarded|转发)|begin forwarded message", re.I)
_FIELD = re.compile(r"[*| ]*[^\W\d][\w ]{0,20}\*?[:：|]")
_MOST_WORDS_OF_A_CLOSING = 3


def new_words(text: str, sender: Address, shop_address: str, shop_name: str) -> str:
    lines = [" ".join(line.split()) for line in text.splitlines()]
    lines = _above_copied_mail(lines, shop_address.lower())
    lines = _without_marked_quotes(lines, shop_address, shop_name)
    lines = letters.without_notice("\n".join(lines).strip().split("\n"))
    return letters.message_in(_latest_reply(lines, sender) or [""], sender)


def has_forwarded_text(text: str) -> bool:
    return any(_FORWARD_RULE.match(line) for line in text.splitlines())


def _above_copied_mail(lines: list[str], shop_address: str) -> list[str]:
    """Outlook and QQ Mail mark no line of it. In any language, its header names the shop."""
    for place, line in enumerate(lines):
        block = lines[place : place + 3]
        is_header = len(block) == 3 and all(map(_FIELD.match, block))
        if _RULE.fullmatch(line) or (is_header and shop_address in " ".join(block).lower()):
            return lines[:place]
        if shop_address in line.lower() and _lines_of_attribution([line]):
            below = next(filter(None, lines[place + 1 :]), "")
            if not below.startswith(">"):
                return lines[:place]
    return lines


def _without_marked_quotes(lines: list[str], shop_address: str, shop_name: str) -> list[str]:
    """What stands below or between them is kept, which the library would drop."""
    # Some programs give no date, only the shop as its own mail named it: "Shop <address> wrote:".
    name, address = re.escape(shop_name or shop_address), re.escape(shop_address)
    undated = re.compile(rf'("?{name}"? ?|<?{address}>? ?){{1,2}}\w*[:：]', re.I)
    kept: list[str] = []
    for line in lines:
        if not line.startswith(">"):
            kept.append(line)
            continue
        while kept and not kept[-1]:
            kept.pop()
        is_undated = bool(kept and undated.fullmatch(kept[-1]))
        del kept[len(kept) - (_lines_of_attribution(kept) or is_undated) :]
    return kept


def _lines_of_attribution(above: list[str]) -> int:
    """As in "On 3 May, Ann wrote:", which Gmail may break before the address or the last word."""
    for count in (1, 2):
        said = " ".join(above[-count:])
        if said.endswith((":", "：")) and re.search(r"\d:\d\d|\b20\d\d(\b|年)", said):
            return min(count, len(above))
    return 0


def _latest_reply(lines: list[str], sender: Address) -> list[str]:
    head = "\n".join(line[:_LINE_CHARACTERS] for line in lines[:_MOST_LINES])
    replies = SplitMail(head, [*_LANGUAGES], keep_hyphen_lists=True).read().replies
    latest, header = replies[0], next(filter(None, (reply.headers for reply in replies)), "")
    if header and "@" not in header:  # it is the sender's own "Date:" or "Subject:"
        return lines
    if latest.headers:
        return []
    end = latest.content.count("\n") + 1
    lines = lines[:end] if header else lines
    start = end - latest.signatures.count("\n") - 1
    if not latest.signatures:
        return lines
    return lines[:start] + _left_of_signature(lines[start:], sender)


def _left_of_signature(lines: list[str], sender: Address) -> list[str]:
    """To the library, one begins at any "Thanks, but…", and takes a postscript with it."""
    closing, *below = lines
    if closing == "--" or letters.DEVICE.fullmatch(closing):
        return list(dropwhile(lambda line: not letters.is_postscript(line), below))
    words, *after_comma = re.split("[,，]", closing, maxsplit=1)
    is_a_closing = len(words.split()) <= _MOST_WORDS_OF_A_CLOSING and not any(
        letters.says_more(rest, sender) for rest in after_comma
    )
    return letters.without_contacts(below, sender) if is_a_closing else lines
