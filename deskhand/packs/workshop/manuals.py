"""Quoting the workshop's manuals."""

from deskhand import Markdown, Voice
from deskhand.sdk.knowledge import Passage


def heading_of(passage: Passage, say: Voice) -> Markdown:
    if not passage.section:
        return say.spell(passage.title)
    return say("manual.heading", title=passage.title, section=passage.section)


def quoted(passage: Passage, say: Voice) -> Markdown:
    return say("manual.passage", heading=heading_of(passage, say), text=passage.text)
