"""Taking off what makes a message a letter: its salutation, signature, legal notice and line breaks.

Cutting the "but" after a yes would turn it into consent, so whatever may be the sender's words stays.
"""

import re
from email.headerregistry import Address
from itertools import takewhile

DEVICE = re.compile(
    r"(sent from (my|outlook|mail|yahoo)|get outlook|von meinem|envoyé de mon|enviado desde mi)"
    r"( \w+){0,3} ?(<\S+>)?|发自我的.{1,12}|获取 ?outlook.*|来自qq邮箱|\w{1,12}から送信",
    re.I,
)
_SALUTATION = re.compile(
    r"(?i:hi|hello|hey|dear|greetings|good (morning|afternoon|evening)|to whom it may concern"
    r"|hallo|guten tag|sehr geehrter?|bonjour|hola|buenos días)"
    r"( ([A-Z][\w.]*|there|all|team|support|customer|service|sirs?|madam|or|und)){0,4}[,:!.]?"
    r"|(客服|店家|亲)?[，,]?[你您]好[，,：:！!。]?"
)
_CLOSING = re.compile(
    r"((many |with )?thanks|thank you)( (again|a lot|so much|very much|in advance))?|cheers"
    r"|((best|kind|warm|many) )?(regards|wishes)|(all the )?best"
    r"|(yours )?(sincerely|faithfully|truly)|谢谢您?|多谢|感谢|祝好|此致",
    re.I,
)
_NAME = re.compile(r"[A-Z][\w.'-]*( [A-Z][\w.'-]*){1,2}")
_FAREWELL_AND_FIRST_NAME = re.compile(
    r"(?i:.*(regards|wishes|sincerely|cheers)|.*best,),?\n[A-Z][a-z]+"
)
_CHINESE_NAME_AND_PHONE = re.compile(r"[\u3400-\u9fff]{2,3}\n(手机|电话)[:： ]*[\d +-]+")
_ORDER = re.compile(r"(order|订单|#)\D{0,10}\d{4}", re.I)
_SECRECY = re.compile(r"confidenti|privileged|vertraulich|保密|机密", re.I)
_RECIPIENT = re.compile(r"recipient|addressee|addressed|empfänger|destinat|收件人", re.I)
_LEGAL = re.compile(
    rf"{_SECRECY.pattern}|{_RECIPIENT.pattern}|disclaimer|this (e-?mail|message)|[本此]邮件", re.I
)
_PERSONAL = re.compile(r"\b(I|[Mm]y|me)\b|[?？]|我(?![们司])")
_LIST_ITEM = re.compile(r"[-*•]|\d{1,2}[.)] |\w+( \w+)?:")
_WRAPPED = range(55, 81)  # the lengths at which mail programs break a line


def without_notice(lines: list[str]) -> list[str]:
    """A firm's notice says that the mail is confidential and for its recipient, in nobody's voice."""
    start = next((at for at, line in enumerate(lines) if at and _LEGAL.search(line)), len(lines))
    paragraphs = "\n".join(lines[start:]).split("\n\n")
    legal = [one for one in paragraphs if _LEGAL.search(one) and not _PERSONAL.search(one)]
    if not any(_SECRECY.search(one) and _RECIPIENT.search(one) for one in legal):
        return lines
    others = "\n\n".join(one for one in paragraphs if one not in legal)
    return "\n".join([*lines[:start], others]).strip("\n -_*=").split("\n")


def message_in(lines: list[str], sender: Address) -> str:
    lines = _without_signature(lines, sender)
    while lines[1:] and (DEVICE.fullmatch(lines[-1]) or not says_more(lines[-1], sender)):
        lines = lines[:-1]
    if any(lines[1:]) and _SALUTATION.fullmatch(lines[0]):
        lines = lines[1:]
    return re.sub(r"\n{3,}", "\n\n", _unwrapped(lines)).strip()


def without_contacts(signature: list[str], sender: Address) -> list[str]:
    """What a signature holds besides: an order's number, and all from the first sentence on."""
    contacts = list(takewhile(lambda line: not _is_prose(line, sender), signature))
    return [*filter(_ORDER.search, contacts), *signature[len(contacts) :]]


def is_postscript(line: str) -> bool:
    return bool(re.match(r"p\.? ?s\b|另外|附言", line, re.I))


def says_more(line: str, sender: Address) -> bool:
    """Than the sender's name or address."""
    own = {*sender.display_name.casefold().split(), sender.addr_spec.casefold(), ""}
    return not own.issuperset(word.strip("-,.") for word in line.casefold().split())


def _without_signature(lines: list[str], sender: Address) -> list[str]:
    """One that the library does not know: a closing, with a name or nothing under it."""
    for at, line in enumerate(lines):
        if not _CLOSING.fullmatch(line.rstrip(",.!，。！")):
            continue
        below = [one for one in lines[at + 1 :] if one]
        if (
            not (below and says_more(below[0], sender))
            or _NAME.fullmatch(below[0])
            or _FAREWELL_AND_FIRST_NAME.fullmatch(f"{line}\n{below[0]}")
            or below[0].casefold() in re.findall("[a-z]{3,}", sender.username.casefold())
            or _CHINESE_NAME_AND_PHONE.fullmatch("\n".join(below[:2]))
        ):
            return lines[: at or 1] + without_contacts(below, sender)  # it may be only thanks
    return lines


def _is_prose(line: str, sender: Address) -> bool:
    """Names, titles and addresses have few words in lower case, and end in no question mark."""
    words = line.split()
    lower = [word for word in words if word.isalpha() and word.islower()]
    return says_more(line, sender) and (
        is_postscript(line)
        or len(lower) > 1
        or lower[:1] == words[:1]
        or bool(re.search(r"[?？。，](\s|$)|[\u3400-\u9fff]{9}|[不别只但]", line))
    )


def _unwrapped(lines: list[str]) -> str:
    """A break in mid-sentence would be read as its end."""
    parts = []
    for line, below in zip(lines, [*lines[1:], ""], strict=True):
        runs_on = len(line) in _WRAPPED and line[-1] not in ".!?:" and not _LIST_ITEM.match(below)
        parts += [line, " " if runs_on and below else "\n"]
    return "".join(parts)
