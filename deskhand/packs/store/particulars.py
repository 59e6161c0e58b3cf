"""Free text that a customer dictates: an address, or who an invoice is for."""

import re
from collections.abc import Iterator

from deskhand import Mention
from deskhand.packs.store.lexicon import FLAGS

# It runs to the end of its sentence, or to where the next request begins.
_END = (
    r"(?=$|[。;\n!?]|\.$|(?<!\bst)(?<!\brd)(?<!\bave)(?<!\bapt)(?<!\bno)(?<!\bco)\. "
    r"|,? (?:and|also|then|plus) (?:also |then )?(?:i|can|could|please|check|cancel|refund|tell"
    r"|send|give|get|where|is|has)\b"
    r"|,? (?:please|thanks|thank you|instead)\b|,? (?:for|on) (?:my |the )?order\b"
    r"|,? ?(?:另外|顺便|然后|还有|再帮|谢谢|订单|吧|可以吗|好吗)"
)
_PATTERNS = {
    "address": re.compile(
        r"(?:\baddress\b[^.?!;\n]{0,60}?(?:\bto\b|\bis\b|should be|:)|\b(?:ship|send|deliver"
        r"|redirect)\b[^.?!;\n]{0,40}?\bto\b"
        r"|地址[^。?!;\n]{0,30}?(?:[改换][成为到]|是|:)|[改换][寄送发]到|寄到|改到)[ :]*"
        rf"(?!(?:be|wrong|incorrect|change|update|the (?:wrong|right|new|old)|an? |another|my "
        rf"|me\b|order|错|不|什么|哪))"
        rf"(?P<value>[^。;\n!?]{{4,300}}?){_END})",
        FLAGS,
    ),
    "tax_id": re.compile(
        r"(?:税号|纳税人识别号|\b(?:tax|vat) (?:id|number"
        r"|no\.?))(?: is)?[ :是为]*(?P<value>(?=[a-z]*\d)[a-z0-9-]{5,24})",
        FLAGS,
    ),
    "title": re.compile(
        r"(?:抬头[ :是为写开成]*|\b(?:made? (?:it )?out to|in the name of|addressed to"
        r"|company name is|titled?)[ :]+)"
        rf"(?P<value>[^,。;\n!?]{{2,100}}?(?:, (?:inc|ltd|llc)\b\.?)?){_END}|,| ?税号"
        rf"| (?:with )?(?:tax|vat) )",
        FLAGS,
    ),
}


def particulars_in(text: str) -> Iterator[Mention]:
    for kind, pattern in _PATTERNS.items():
        for found in pattern.finditer(text):
            value = found["value"].strip(" \"'“”")
            # An address has a number, a comma or a Chinese place word; "to Paris" is not one.
            if kind != "address" or (
                re.search(r"\d|,|[省市区县路街道镇村]", value) and not value.isdecimal()
            ):
                start = found.start("value" if kind == "address" else 0)
                yield Mention(kind, value, start, found.end("value"))
