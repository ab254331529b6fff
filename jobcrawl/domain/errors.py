"""The errors that jobcrawl reports in one line, with no traceback."""


class JobcrawlError(Exception):
    """The root of every expected error. Its text is written for the user of a terminal.

    One that a page can show has a `code`, by which i18n/refusals.py words it with its `values`.
    """

    def __init__(self, *args: object, code: str = "", **values: object) -> None:
        super().__init__(*args)
        self.code, self.values = code, values


class InputError(JobcrawlError):
    """The user gave something that cannot be used."""


class NotFoundError(InputError):
    """The user named something that does not exist."""


class SetupError(JobcrawlError):
    """The machine or its settings are not fit to run: no database, an unwritable home."""
