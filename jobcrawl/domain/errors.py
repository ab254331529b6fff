"""The errors that jobcrawl reports in one line, with no traceback."""


class JobcrawlError(Exception):
    """The root of every expected error. Its text is written for the user."""


class InputError(JobcrawlError):
    """The user gave something that cannot be used."""


class NotFoundError(InputError):
    """The user named something that does not exist."""


class SetupError(JobcrawlError):
    """The machine or its settings are not fit to run: no database, an unwritable home."""
