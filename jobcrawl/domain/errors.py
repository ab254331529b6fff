"""The errors that jobcrawl reports in one line, with no traceback, and their causes."""

import tomllib
from collections.abc import Callable, Mapping
from functools import cache, partial
from importlib.resources import files
from typing import Any, Self


@cache
def wordings() -> dict[str, dict[str, str]]:
    return tomllib.loads((files(__package__) / "errors.toml").read_text("utf-8"))


class Cause(str):
    """What went wrong, as a code with values. errors.toml words it for each surface.

    As a string it is the wording for a terminal, so that it can go wherever a message can.
    """

    code: str
    values: Mapping[str, str]

    def __new__(cls, code: str, /, **values: object) -> Self:
        texts = {name: it if isinstance(it, Cause) else str(it) for name, it in values.items()}
        words = texts["text"] if "text" in texts else wordings()[code]["terminal"] % texts
        cause = super().__new__(cls, words)
        cause.code, cause.values = code, texts
        return cause

    def __reduce__(self) -> tuple[Any, ...]:
        return partial(Cause, self.code, **self.values), ()

    @classmethod
    def of(cls, message: str) -> "Cause":
        """A plug-in's own words, and those stored as a sentence, have the code `text`."""
        return message if isinstance(message, Cause) else cls("text", text=message)

    @property
    def page_words(self) -> str | None:
        """In English, with blanks for the values."""
        wording = wordings().get(self.code, {})
        return wordings().get(wording.get("like", ""), wording).get("page")

    def with_values(self, change: Callable[[str], str]) -> "Cause":
        return Cause(self.code, **{name: change(value) for name, value in self.values.items()})


class JobcrawlError(Exception):
    """The root of every expected error. `field` is the one at fault in a form."""

    def __init__(
        self, message: object = "", *, code: str = "", field: str = "", **values: object
    ) -> None:
        text = message if isinstance(message, str) else str(message)
        super().__init__(Cause(code, text=text, **values) if code else Cause.of(text))
        self.field = field

    @property
    def cause(self) -> Cause:
        return Cause.of(self.args[0])


class InputError(JobcrawlError):
    """The user gave something that cannot be used."""


class NotFoundError(InputError):
    """The user named something that does not exist."""


class SetupError(JobcrawlError):
    """The machine or its settings are not fit to run: no database, an unwritable home."""
