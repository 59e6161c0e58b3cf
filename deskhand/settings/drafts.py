"""Where the agent only drafts: the channels and skills that `DESKHAND_DRAFTS` names."""

from collections.abc import Collection

from deskhand.core.errors import InvalidInput

CHAT, MAIL = "chat", "mail"
CHANNELS = (CHAT, MAIL, "chatwoot")


def names_in(setting: str) -> frozenset[str]:
    return frozenset(setting.lower().replace(",", " ").split())


def check_names(setting: str, skills: Collection[str]) -> None:
    """A slip here would send customers what was meant to be read first."""
    if unknown := sorted(names_in(setting) - {*CHANNELS, *skills}):
        raise InvalidInput(
            f"DESKHAND_DRAFTS: {unknown[0]!r} is neither a channel ({', '.join(CHANNELS)}) "
            f"nor a skill. The skills are: {', '.join(sorted(skills))}."
        )
