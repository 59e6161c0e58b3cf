"""What `init` asks whatever the pack: the model, the shop's own details, and where it runs."""

from typing import Annotated

from pydantic import Field

from deskhand.core.errors import InvalidInput
from deskhand.core.text import KnownLanguage
from deskhand.llm.failures import ModelFailure
from deskhand.sdk.setup import Answers, Ask, SetupFile, quoted, values_in
from deskhand.settings import Settings, Url, Zone

_SHOP = """\
# Who the agent speaks for. An edit applies to the next message. See docs/settings.md.
name = {name}
language = {language}
# tone = "Warm and brief."
# hours = "Monday to Friday, 9:00-17:00"
# guidance = "Instructions for the agent, which it never quotes."
"""


def _has_a_model(answers: Answers) -> bool:
    return bool(answers["model"])


MODEL = [
    Ask("model", "The language model's name, or `none` to use rules alone", "DESKHAND_MODEL"),
    Ask(
        "model-url",
        "Its OpenAI-compatible address. Blank for OpenAI",
        "OPENAI_BASE_URL",
        kind=Url,
        applies=_has_a_model,
    ),
    Ask("model-key", "Its API key, if any", "OPENAI_API_KEY", applies=_has_a_model, is_secret=True),
]

PLACE = [
    Ask(
        "timezone",
        "The shop's time zone, such as Europe/London. Blank for this machine's",
        "DESKHAND_TIMEZONE",
        kind=Zone,
    ),
    Ask(
        "public-url",
        "The public address of `deskhand serve`, for webhooks. Blank if it has none yet",
        "DESKHAND_PUBLIC_URL",
        kind=Url,
    ),
    Ask("home", "The folder for the database", "DESKHAND_HOME", is_rare=True),
]

SHOP_FILE = SetupFile(
    name="shop.toml",
    variable="DESKHAND_SHOP",
    questions=[
        Ask("name", "What is the shop called?", kind=Annotated[str, Field(max_length=100)]),
        Ask("language", "Its language, as a tag", kind=KnownLanguage, default=lambda _: "en"),
    ],
    text=lambda answers: _SHOP.format(
        name=quoted(answers["name"]), language=quoted(answers["language"])
    ),
    answers_in=values_in,
)


async def try_the_model(settings: Settings) -> None:
    """Only whether it answers. `doctor` later tries whether it is up to the work."""
    if not settings.model:
        return
    from deskhand.llm.endpoint import PROBE, endpoints_for  # the openai package is slow to import

    endpoint = endpoints_for(settings)[0]
    try:
        await endpoint.complete(PROBE, settings.model_timeout)
    except ModelFailure as failure:
        raise InvalidInput(f"The model {endpoint.model}: {failure}") from None
    finally:
        await endpoint.close()
