"""A saved search, which says what is news to the user."""

from dataclasses import dataclass

from jobcrawl.domain.search.criteria import LONGEST_TEXT, Criteria, Fault, FieldError
from jobcrawl.domain.terms import fold
from jobcrawl.domain.text import clean_line


@dataclass(frozen=True)
class Watch:
    id: int
    name: str
    criteria: Criteria


def watch_name(typed: str) -> str:
    name = clean_line(typed)
    if not fold(name):
        raise FieldError("a watch needs a name", "name", Fault.MISSING)
    if len(name) > LONGEST_TEXT:
        message = f"a watch's name has at most {LONGEST_TEXT} characters"
        raise FieldError(message, "name", Fault.TOO_LONG)
    return name
