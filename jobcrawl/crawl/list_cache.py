"""Skipping the rows of a JSON list whose bytes are those of its last reading."""

import json
import sys
from collections.abc import Iterator, Sequence
from contextlib import suppress
from datetime import datetime, timedelta
from email.utils import parsedate_to_datetime
from functools import cache
from importlib.resources import files
from importlib.resources.abc import Traversable
from pkgutil import get_data
from types import ModuleType
from typing import Any, NamedTuple

import msgspec
from scrapy import Request
from scrapy.http import Response
from xxhash import xxh3_128_hexdigest

from jobcrawl.domain.crawl.assignment import Assignment
from jobcrawl.domain.crawl.capabilities import SourceCapabilities
from jobcrawl.domain.crawl.list_cache import CachedList, ReadAs, Validator
from jobcrawl.domain.crawl.signatures import digest

_LIST = msgspec.json.Decoder(list[msgspec.Raw])
_OBJECT = msgspec.json.Decoder(dict[str, msgspec.Raw])

_LONGEST_VALIDATOR = 500
_DATE_RESOLUTION = timedelta(seconds=1)

_NOT_OURS = {*sys.stdlib_module_names, "scrapy"}


class RawRow:
    """A row's bytes. A path that leads into it parses it."""

    __slots__ = ("_raw", "_value", "hash")

    def __init__(self, raw: msgspec.Raw) -> None:
        self.hash = xxh3_128_hexdigest(raw)
        self._raw = raw
        self._value: Any = None

    def parsed(self) -> Any:
        if self._value is None:
            self._value = _parsed(self._raw)
        return self._value

    def get(self, key: str) -> Any:
        return self.parsed().get(key)


def with_raw_rows(body: bytes, keys: Sequence[str]) -> Any:
    """The reply, with RawRows in the list that `keys` lead to.

    None where there is no such list, or the JSON is not strict: it has a lone surrogate, say.
    """
    try:
        return _split(body, keys)
    except (msgspec.DecodeError, UnicodeDecodeError):
        return None


def _split(raw: bytes | msgspec.Raw, keys: Sequence[str]) -> Any:
    if not keys:
        return list(map(RawRow, _LIST.decode(raw)))
    return {
        key: _split(value, keys[1:]) if key == keys[0] else _parsed(value)
        for key, value in _OBJECT.decode(raw).items()
    }


def _parsed(raw: msgspec.Raw) -> Any:
    return json.loads(str(raw, "utf-8", "replace"))


class Repeated(NamedTuple):
    """A row of the last list, which the site says is still as it was."""

    hash: str


class ListCache:
    """One attempt's use of its source's cached list, and what it leaves for the next."""

    def __init__(
        self, assignment: Assignment, capabilities: SourceCapabilities, recipe: str, now: datetime
    ) -> None:
        last = assignment.cached_list
        if last is None or not last.holds(recipe, now.date()):
            last = CachedList(recipe, now.date())
        self._last = last
        self.unchanged = last.rows_as_stored(assignment.known, capabilities, now)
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

    def to_keep(self, rows_seen: int, *, is_one_whole_page: bool) -> CachedList | None:
        is_whole = is_one_whole_page and len(self._rows) == rows_seen
        validator = self._validator if is_whole else None
        if not (self._rows or validator):
            return None
        return CachedList(self._last.recipe, self._last.read_in_full_on, self._rows, validator)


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


def recipe_of(spider: type) -> str:
    """A hash of all the code that has a say in how a spider reads a row.

    It covers all of jobcrawl and of the plug-in: an upgrade may mend any helper or word list.
    """
    names = {each.__module__.partition(".")[0] for each in spider.__mro__} - _NOT_OURS
    return digest(_hash_of(sys.modules[name]) for name in sorted(names))


@cache
def _hash_of(module: ModuleType) -> str:
    """Through the importer, as scrapyd keeps a plug-in zipped."""
    if hasattr(module, "__path__"):
        return digest(map(xxh3_128_hexdigest, _contents_in(files(module))))
    file = (getattr(module, "__file__", None) or "").rpartition("/")[2]
    return xxh3_128_hexdigest((file and get_data(module.__name__, file)) or b"")


def _contents_in(folder: Traversable) -> Iterator[bytes]:
    for entry in sorted(folder.iterdir(), key=lambda entry: entry.name):
        if entry.is_file():
            with suppress(OSError):  # Then the spider cannot read it either.
                yield entry.read_bytes()
        elif entry.is_dir() and entry.name != "__pycache__":
            yield from _contents_in(entry)
