"""One attempt's use of its source's memo, and the memo that it leaves for the next."""

from datetime import datetime, timedelta
from email.utils import parsedate_to_datetime
from typing import NamedTuple

from scrapy import Request
from scrapy.http import Response

from jobcrawl.domain.crawl.assignment import Assignment
from jobcrawl.domain.crawl.capabilities import SourceCapabilities
from jobcrawl.domain.crawl.memo import ListMemo, ReadAs, Validator
from jobcrawl.domain.crawl.signatures import digest

_LONGEST_VALIDATOR = 500
_DATE_RESOLUTION = timedelta(seconds=1)


class Repeated(NamedTuple):
    """A row of the last list, which the site says is still as it was."""

    hash: str


class Recall:
    def __init__(
        self, assignment: Assignment, capabilities: SourceCapabilities, recipe: str, now: datetime
    ) -> None:
        memo = assignment.memo
        if memo is None or not memo.holds(recipe, now.date()):
            memo = ListMemo(recipe, now.date())
        self._last = memo
        self.unchanged = memo.rows_as_stored(assignment.known, capabilities, now)
        """By their hashes: the rows that need no reading."""
        self._rows: dict[str, ReadAs] = {}
        self._validator: Validator | None = None

    def make_conditional(self, request: Request) -> bool:
        """Only where a 304 would leave nothing to do: no row of the last list needs reading."""
        validator = self._last.validator
        if (
            validator is None
            or validator.request_digest != _digest_of(request)
            or len(self.unchanged) < len(self._last.rows)
        ):
            return False
        request.headers[validator.header] = validator.value
        return True

    def repeat(self) -> list[Repeated]:
        """The rows that a 304 stands for."""
        self._validator = self._last.validator
        return list(map(Repeated, self.unchanged))

    def note_validator(self, request: Request, response: Response) -> None:
        for header, value in (
            ("If-None-Match", _header(response, "ETag")),
            ("If-Modified-Since", _last_modified(response)),
        ):
            if value and request.method == "GET":
                self._validator = Validator(header, value, _digest_of(request))
                return

    def remember(self, row_hash: str, read_as: ReadAs) -> None:
        self._rows[row_hash] = read_as

    def memo(self, rows_seen: int, *, is_one_whole_page: bool) -> ListMemo | None:
        is_whole = is_one_whole_page and len(self._rows) == rows_seen
        validator = self._validator if is_whole else None
        if not (self._rows or validator):
            return None
        return ListMemo(self._last.recipe, self._last.read_in_full_on, self._rows, validator)


def _digest_of(request: Request) -> str:
    return digest((request.method, request.url))


def _header(response: Response, name: str) -> str | None:
    value = (response.headers.get(name) or b"").decode("latin-1")
    is_fit = value.isascii() and value.isprintable() and len(value) <= _LONGEST_VALIDATOR
    return value if is_fit else None


def _last_modified(response: Response) -> str | None:
    """Of no use where the list may have changed again within that same second."""
    modified, sent = _header(response, "Last-Modified"), _header(response, "Date")
    try:
        age = parsedate_to_datetime(sent or "") - parsedate_to_datetime(modified or "")
    except (ValueError, TypeError, OverflowError):
        return None
    return modified if age >= _DATE_RESOLUTION else None
