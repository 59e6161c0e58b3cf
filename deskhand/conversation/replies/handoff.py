"""Passing a conversation to staff: after two misses in a row, and always with a summary."""

from dataclasses import replace

from deskhand.conversation.replies.blocks import Draft
from deskhand.conversation.turn import Turn
from deskhand.core.events import Note, Replied
from deskhand.core.language.voice import Markdown, headline
from deskhand.core.text import cut_text

_MESSAGES_QUOTED = 3
_MOST_BYTES_OF_ONE = 300


def if_due(draft: Draft, turn: Turn) -> Draft:
    earlier = [log.all(Replied)[0] for log in turn.recall.earlier[-1:] if log.all(Replied)]
    is_second_miss = draft.is_miss and any(said.is_miss for said in earlier)
    if is_second_miss and not turn.caller.staff:
        text = draft.say.sentences(draft.say("reply.missed_twice"), draft.say("reply.handed_off"))
        note = Note(
            text=text,
            status="handed_off",
            cause="misses",
            summary=_summary(turn, "handover.missed"),
        )
        draft = replace(draft, blocks=[], notes=[], wording=None).with_note(note)
    notes = [
        note.model_copy(update={"summary": _summary(turn)})
        if note.status == "handed_off" and not note.summary
        else note
        for note in draft.notes
    ]
    if any(note.status == "handed_off" for note in notes) and turn.hours:
        notes.append(Note(text=draft.say("reply.hours", hours=turn.hours)))
    return replace(draft, notes=notes)


def _summary(turn: Turn, cause: str | None = None) -> str:
    """What code can say, in the shop's language, where no model has summed up."""
    say = turn.agent.voice(turn.runtime.settings.language)
    texts = [*(log.text for log in turn.recall.earlier), turn.text][-_MESSAGES_QUOTED:]
    said = [say("reply.quote", words=cut_text(t, _MOST_BYTES_OF_ONE, "…")) for t in texts if t]
    requests = [Markdown(action.verdict.summary) for action in turn.actions if action.is_open]
    return headline(
        say.sentences(
            say(cause) if cause else None,
            say("handover.asked", said=said) if said else None,
            say("handover.requests", requests=requests) if requests else None,
        )
    )
