"""What a product file holds for the shop's own use, and customers must not be told."""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from decimal import Decimal

from deskhand.packs.store.importers.cells import spec_name
from deskhand.packs.store.importers.products.variants import ListedVariant
from deskhand.sdk.importing import Report, numbers_in
from deskhand.sdk.money import currency_codes, currency_symbols, currency_words

_ALSO_SPECIFICATIONS = ("AED", "COP", "PHP", "RON", "RUB", "SAR")
_CODES = "|".join(
    code.lower() for code in (*currency_codes(), "RMB") if code not in _ALSO_SPECIFICATIONS
)
_IN_CHINESE = "|".join(word for word in currency_words() if word.endswith(("元", "円")))
# Of a name as `spec_name` writes it. Tasting notes and internal storage are specifications.
_PRIVATE_NAME = re.compile(
    "cost(?!um)|price|pricing|wholesale|supplier|vendor|distributor|profit|margin|markup|commission"
    "|remark|comment|confidential"
    "|(?<!tasting_)(?<!flavor_)(?<!flavour_)(?<!fragrance_)(?<!scent_)"
    "(?<!top_)(?<!heart_)(?<!middle_)(?<!base_)notes?(_|$|[0-9])"
    "|(^|_)(internal|private|staff|admin)($|_(use|only|info|ref|reference|code|id|sku)(_|$))"
    f"|(^|_)(memos?|cogs|landed|fob|msrp|rrp|srp|dealer|reseller|fees?|freight|tax|vat|{_CODES})(_|$)"
    "|(^|_)(purchased?|bought|buy|sourced?)_(at|for|from)(_|$)|^(trade|retail|discount)$"
    "|成本|进货|采购|批发|供应(?!电)|供货|货源|备注|附注|注释|内部(说明|信息|编|$)|利润|毛利|佣金|金额|折扣"
    "|procure|(^|_)(purchase|purchasing|buying|sourcing|supplied_by|factory)$|工厂$|供方"
    "|備註|供應商|供貨|進貨|採購|批發|利潤|(?<![評性])價"
    f"|[运邮税]费|费用|税[额率]|(?<![评性])价|_({_IN_CHINESE})$"
)
_SYMBOL = f"[￥{currency_symbols()}]"
_SIGN = f"([a-z]{{0,2}}{_SYMBOL}|{_IN_CHINESE}|{_CODES})"
_MONEY = re.compile(f"{_SIGN} ?[0-9][0-9.,' ]*|[0-9][0-9.,' ]*{_SIGN}", re.IGNORECASE)
_TWO_DECIMALS = re.compile(r"[0-9]+\.[0-9]{2}")
_MEASURE = re.compile(
    "weight|length|width|height|depth|thick|diameter|size|screen|display|volume|capacity|power|volt"
    "|version|rating|score|ratio|speed|strength|gauge|[重长宽高厚深径寸积量率压分]|版本|屏"
    "|_([kmc]?[gml]|oz|lbs?|in|inch(es)?|ft|[kmg]?(w|wh|hz)|[kmgt]b|v|m?ah?|h|hours)$"
)
_UNIT = re.compile(r"[(\[（].+[)\]）]")


def hide_private(
    listed: Sequence[ListedVariant],
    headings: Iterable[str],
    report: Report,
    also: Iterable[str] = (),
) -> None:
    """Moves them out of the variants' specifications. `headings` are the file's names for those."""
    shown_as = {spec_name(heading): heading for heading in headings}
    names = {name for variant in listed for name in variant.fields["specs"]} | shown_as.keys()
    private = {name for name in names if is_private(shown_as.get(name, name))}
    private.update(map(spec_name, also))
    private.update(n for n in _bare_amounts(listed) if not _UNIT.search(shown_as.get(n, "")))
    private.update(name for variant in listed for name in _sums_of_money(variant))
    if not private:
        return
    for variant in listed:
        specs = variant.fields["specs"]
        variant.fields["private"] = {name: specs.pop(name) for name in private if name in specs}
        if shown_as and private >= shown_as.keys():
            del variant.fields["specs"]  # a file of costs says nothing of the stored ones
    name_hidden([shown_as.get(name, name) for name in private], report)


def is_private(heading: str) -> bool:
    return bool(_PRIVATE_NAME.search(spec_name(heading)) or re.search(_SYMBOL, heading))


def name_hidden(headings: Iterable[str], report: Report) -> None:
    if hidden := ", ".join(sorted(headings)):
        report.note(
            f"Costs, suppliers, notes and further prices or counts are hidden from customers: {hidden}."
        )


def _bare_amounts(listed: Sequence[ListedVariant]) -> list[str]:
    """Under any name but a measure's, money has two decimals and is of a size with the price."""
    is_money = defaultdict(list)
    for variant in listed:
        price = variant.fields["price"]
        for name, value in variant.fields["specs"].items():
            amount = Decimal(str(value)) if _TWO_DECIMALS.fullmatch(str(value)) else None
            is_near = amount is not None and price / 20 <= amount <= price * 3
            is_money[name].append(is_near and amount != price)
    return [
        name
        for name, found in is_money.items()
        if 2 * sum(found) >= len(found) and not _MEASURE.search(name)
    ]


def _sums_of_money(variant: ListedVariant) -> list[str]:
    """One that is the variant's own price, as a gift card's value is, gives nothing away."""
    return [
        name
        for name, value in variant.fields["specs"].items()
        if isinstance(value, str) and _MONEY.fullmatch(value)
        if variant.fields["price"] not in numbers_in(value).values()
    ]
