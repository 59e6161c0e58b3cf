"""What `deskhand init` asks of a store: where its orders are, and its terms."""

import os
from collections.abc import Callable
from typing import Annotated, Any, Literal

from pydantic import BeforeValidator, Field

from deskhand import Context, Settings, Url
from deskhand.packs.store.backends.platforms import platform_for
from deskhand.packs.store.policy.figures import default_policy
from deskhand.sdk.importing import currency_in, numbers_in
from deskhand.sdk.setup import Answers, Ask, Setup, SetupFile, quoted, values_in

_POLICY = """\
# The shop's terms, which code enforces. An edit applies at once.
# Whatever is left out keeps its default: see docs/money.md.

[returns]
days = {days}  # after delivery, in which no reason is needed
instructions = {instructions}  # customers get these with their return number

# Returning more than this on one order needs a supervisor. Write a currency's code, or `other`.
[limits]
{limit}
"""

_TO_IMPORT = """\
Deskhand knows only what you import, so next import your files:
  deskhand import products FILE --currency CODE
  deskhand import orders FILE
  deskhand import knowledge FOLDER"""


def _likely_platform(answers: Answers) -> str:
    if answers.get("woocommerce-url"):
        return "woocommerce"
    if answers.get("shopify-shop"):
        return "shopify"
    return "files" if os.environ.get("DESKHAND_POLICY") else ""  # it was set up, and with no key


def _on(platform: str) -> Callable[[Answers], bool]:
    return lambda answers: answers["platform"] == platform


def _may_use_a_token(answers: Answers) -> bool:
    has_app = answers.get("shopify-client-id") and not answers.get("shopify-access-token")
    return answers["platform"] == "shopify" and not has_app


def _setting(name: str, question: str, **more: Any) -> Ask:
    """`shopify-shop` is kept as SHOPIFY_SHOP, and asked only of a shop on Shopify."""
    more.setdefault("applies", _on(name.partition("-")[0]))
    return Ask(name, question, variable=name.upper().replace("-", "_"), **more)


def _limit(typed: str) -> str:
    """As a line of the policy. An amount that names its currency holds only for that one."""
    readings = set(numbers_in(typed).values())
    if len(readings) != 1:
        raise ValueError("write an amount with no thousands mark, such as 1500 or 99.50")
    amount = readings.pop()
    if amount < 0:
        raise ValueError("write an amount of 0 or more")
    return f"{currency_in(typed) or 'other'} = {amount:f}"


def _policy(answers: Answers) -> str:
    return _POLICY.format(
        days=answers["return-days"],
        instructions=quoted(answers["return-instructions"]),
        limit=answers["refund-limit"] or "# USD = 100",
    )


def _answers_in_policy(text: str) -> Answers:
    answers = {f"return-{key}": value for key, value in values_in(text, "returns").items()}
    limits = values_in(text, "limits")
    if len(limits) == 1:  # an answer cannot hold several
        currency, amount = limits.popitem()
        answers["refund-limit"] = amount if currency == "other" else f"{currency} {amount}"
    return answers


async def _try_the_key(settings: Settings) -> None:
    """`doctor` later names any permission that it lacks."""
    if platform := platform_for(settings):
        await platform.count_products()


async def _first_message(ctx: Context) -> str:
    name = await ctx.db.fetchval(
        "SELECT name FROM store.products WHERE published ORDER BY stock = 0, product_id LIMIT 1"
    )
    return f"Is the {name} in stock?" if name else "Hello"


SETUP = Setup(
    questions=[
        Ask(
            "platform",
            "Where is the shop? shopify, woocommerce, or files to import",
            kind=Annotated[Literal["shopify", "woocommerce", "files"], BeforeValidator(str.lower)],
            default=_likely_platform,
            is_needed=True,
        ),
        _setting("shopify-shop", "Its address, such as harbour.myshopify.com", is_needed=True),
        _setting("shopify-client-id", "The app's client ID, unless it has a fixed access token"),
        _setting("shopify-client-secret", "The app's client secret", is_secret=True),
        _setting(
            "shopify-access-token",
            "The app's fixed access token",
            applies=_may_use_a_token,
            is_secret=True,
        ),
        _setting("shopify-url", "A proxy in front of Shopify", kind=Url, is_rare=True),
        _setting(
            "woocommerce-url",
            "Its address, such as https://harbour.example",
            kind=Url,
            is_needed=True,
        ),
        _setting("woocommerce-key", "The consumer key", is_needed=True, is_secret=True),
        _setting("woocommerce-secret", "The consumer secret", is_needed=True, is_secret=True),
    ],
    check=_try_the_key,
    files=[
        SetupFile(
            name="policy.toml",
            variable="DESKHAND_POLICY",
            questions=[
                Ask(
                    "return-days",
                    "For how many days after delivery do you take returns?",
                    kind=Annotated[int, Field(ge=0, le=3650)],
                    default=lambda _: str(default_policy().returns.days),
                ),
                Ask("return-instructions", "Where and how should customers send goods back?"),
                Ask(
                    "refund-limit",
                    "Above what amount does a refund need a supervisor? Blank for the usual limit",
                    kind=Annotated[str, BeforeValidator(_limit)],
                ),
            ],
            text=_policy,
            answers_in=_answers_in_policy,
        )
    ],
    first_message=_first_message,
    still_to_do=lambda answers: _TO_IMPORT if answers["platform"] == "files" else "",
)
