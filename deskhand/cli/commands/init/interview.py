"""Getting answers from flags, from the settings that there are, and from whoever is at the terminal."""

import asyncio
import contextlib
import os
from collections.abc import Awaitable, Callable, Mapping, Sequence

import typer
from pydantic import TypeAdapter, ValidationError

from deskhand.core.errors import InvalidInput, explain
from deskhand.core.text import clean
from deskhand.core.tools import Unavailable
from deskhand.sdk.setup import Answers, Ask
from deskhand.settings import Settings

Check = Callable[[Settings], Awaitable[None]]

NOTHING = "none"  # the answer that clears an earlier one


class Interview:
    """Each answer goes into the environment at once, so that it can be tried."""

    def __init__(
        self, questions: Sequence[Ask], flags: Mapping[str, str], *, is_live: bool
    ) -> None:
        self.is_live = is_live
        self.flags = dict(flags)
        self.variables: dict[str, str] = {}  # for .env; an empty one is to be taken out
        known = {ask.name: os.environ.get(ask.variable or "", "") for ask in questions}
        self.answers = known | self.flags

    def ask(self, questions: Sequence[Ask]) -> None:
        for ask in questions:
            if ask.applies(self.answers):
                self.answers[ask.name] = self._answer(ask)
                if ask.variable:
                    self.keep(ask.variable, self.answers[ask.name])
            elif ask.name in self.flags:
                raise InvalidInput(f"--{ask.name} does not go with the other answers.")

    def ask_until_it_works(
        self, questions: Sequence[Ask], check: Check | None, *, drops_the_rest: bool = False
    ) -> None:
        """The rest are those that do not apply, such as the keys of a shop that was here before."""
        while True:
            self.ask(questions)
            for ask in questions:
                if drops_the_rest and ask.variable and not ask.applies(self.answers):
                    self.keep(ask.variable, "")
            try:
                return asyncio.run(_tried(check))
            except (InvalidInput, Unavailable) as error:
                if not self.is_live:
                    raise InvalidInput(f"{error}\nNothing was written.") from None
                typer.echo(f"That does not work. {clean(str(error))}", err=True)
                for ask in questions:
                    self.flags.pop(ask.name, None)

    def recall(self, questions: Sequence[Ask], earlier: Answers) -> None:
        """An earlier answer that would be refused now is not offered."""
        for ask in questions:
            if ask.name in earlier and ask.name not in self.flags:
                with contextlib.suppress(InvalidInput):
                    _checked(ask, earlier[ask.name], ask.name)
                    self.answers[ask.name] = earlier[ask.name]

    def keep(self, variable: str, value: str) -> None:
        self.variables[variable] = value
        if value:
            os.environ[variable] = value
        else:
            os.environ.pop(variable, None)

    def agrees(self, question: str) -> bool:
        return self.is_live and typer.confirm(question, default=False, err=True)

    def _answer(self, ask: Ask) -> str:
        if ask.name in self.flags:
            return _checked(ask, self.flags[ask.name], f"--{ask.name}")
        usual = self.answers[ask.name] or ask.default(self.answers)
        if ask.is_rare or not self.is_live:
            return _checked(ask, usual, f"--{ask.name}")
        while True:
            given = typer.prompt(
                ask.question + (" [as before]" if usual and ask.is_secret else ""),
                default=usual,
                hide_input=ask.is_secret,
                show_default=bool(usual) and not ask.is_secret,
                prompt_suffix="\n> ",
                err=True,
            )
            try:
                return _checked(ask, given, "This")
            except InvalidInput as error:
                typer.echo(error, err=True)


async def _tried(check: Check | None) -> None:
    if check:
        await check(Settings())


def _checked(ask: Ask, given: str, what: str) -> str:
    given = clean(given).strip()
    if given.lower() in ("", NOTHING):
        if ask.is_needed:
            raise InvalidInput(f"{what} is needed: {ask.question.rstrip('?')}.")
        return ask.default({})
    if ask.variable and ("${" in given or not given.isprintable()):
        raise InvalidInput(f"{what} cannot be kept in .env. Give it on one line, with no `${{`.")
    try:
        return str(TypeAdapter(ask.kind).validate_python(given))
    except ValidationError as error:
        raise InvalidInput(f"{what} is wrong: {'; '.join(explain(error))}.") from None
