"""Fetching and reading postings' pictures and attachments, with what the details have left."""

import logging
from collections import Counter
from collections.abc import AsyncIterator
from dataclasses import replace
from time import monotonic

from scrapy import Request
from scrapy.utils.httpobj import urlparse_cached
from stringzilla import Str
from w3lib.url import parse_data_uri

from jobcrawl import config
from jobcrawl.crawl.context import AttemptContext
from jobcrawl.crawl.details import Details
from jobcrawl.crawl.machine_reading import Illegible, find_tesseract, read_file
from jobcrawl.crawl.markup import read_body, unescape_html
from jobcrawl.crawl.replies import Missing
from jobcrawl.domain.crawl import files as rules
from jobcrawl.domain.crawl.assignment import Assignment
from jobcrawl.domain.crawl.failures import Blocked, CollectionError, HostPaused, Throttled
from jobcrawl.domain.crawl.files import File
from jobcrawl.domain.crawl.raw_posting import BodyFormat
from jobcrawl.items import PostingItem

logger = logging.getLogger(__name__)

_SIGNS_OF_FILES = (b"img", b".pdf", b".hwpx")
_LASTING = (
    *("robots_forbids", "redirect_outside", "redirect_insecure", "redirect_to_own_domain"),
    *("reply_refused", "too_many_values", "too_many_elements"),
)
_FAILURES_IN_A_ROW = 3
_UNSETTLED = ""
"""As a `files_digest`: the files were not read, and the text that is stored stays."""


def with_pictures_due(assignment: Assignment) -> Assignment:
    """Once Tesseract is there, the pictures that waited for it are due."""
    waiting = {job_id: each for job_id, each in assignment.known.items() if each.awaits_tesseract}
    if not waiting or not find_tesseract():
        return assignment
    now = config.now()
    due = {job_id: each._replace(files_due_at=now) for job_id, each in waiting.items()}
    return replace(assignment, known={**assignment.known, **due})


class Files:
    """One attempt's files. One that fails costs only itself."""

    def __init__(self, context: AttemptContext, details: Details) -> None:
        self._source_hosts = context.permissions.whitelist.hosts
        self._context = context.for_files()
        self._count = context.count
        self._details = details
        self._waiting: list[tuple[PostingItem, list[File]]] = []
        self._texts: dict[File, str | None] = {}
        self._unread_scans: set[File] = set()
        self._failures: Counter[str] = Counter()
        self._seconds_left: float = rules.MAX_SECONDS_PER_ATTEMPT

    def holds_back(self, item: PostingItem) -> bool:
        """Whether the item has files to be read. If so, it comes out of `read_held`."""
        if not (files := self._files_of(item)):
            return False
        known = self._context.assignment.known.get(item.source_job_id)
        if item.row_digest is None or item.marked_closed or self._context.assignment.is_sample:
            item.files_digest = _UNSETTLED
            return False
        if any(file.is_picture for file in files) and not find_tesseract():
            self._count("files/no_tesseract")
            item.awaits_tesseract = True
            files = [file for file in files if not file.is_picture]
        item.files_digest = rules.digest_of(files)
        if (
            known
            and known.files_digest == item.files_digest
            and not known.has_files_due(config.now())
        ):
            item.files_due_at = known.files_due_at
            item.awaits_tesseract |= known.awaits_tesseract and not find_tesseract()
        elif files:
            self._waiting.append((item, files))
            return True
        return False

    async def read_held(self) -> AsyncIterator[PostingItem]:
        waiting, self._waiting = self._waiting, []
        for item, files in waiting:
            unread = [file for file in files if file not in self._texts]
            if unread and not (self._has_time() and self._details.take(len(unread))):
                self._count("files/put_off", len(unread))
                item.files_digest, item.files_due_at = _UNSETTLED, config.now()
            else:
                for file in unread:
                    began = monotonic()
                    self._texts[file] = await self._text_of(file) if self._has_time() else None
                    self._seconds_left -= monotonic() - began
                self._settle(item, [self._texts[file] for file in files])
                item.awaits_tesseract |= not self._unread_scans.isdisjoint(files)
            yield item

    def _has_time(self) -> bool:
        return self._seconds_left > 0 and not self._context.is_out_of_time()

    def _files_of(self, item: PostingItem) -> list[File]:
        markup = item.body
        if item.body_format == BodyFormat.TEXT or not isinstance(markup, str):
            return []
        if not any(map(Str(markup.encode(errors="replace").lower()).contains, _SIGNS_OF_FILES)):
            return []
        try:
            is_escaped = item.body_format == BodyFormat.ESCAPED_HTML
            body = read_body(unescape_html(markup) if is_escaped else markup)
            found = list(rules.worth_reading(body.text, body.pictures, body.links, str(item.url)))
        except Exception as error:  # Or one body that trips a rule would fail its whole source.
            logger.warning("The files of %s could not be found: %r", item.source_job_id, error)
            return []
        allows = self._context.permissions.whitelist.allows
        allowed = [file for file in found if file.is_inline or allows(file.url)]
        for cause, count in (
            ("not_allowed", len(found) - len(allowed)),
            ("too_many", len(allowed) - rules.MAX_FILES),
        ):
            if count > 0:
                self._count(f"files/{cause}", count)
        return allowed[: rules.MAX_FILES]

    def _settle(self, item: PostingItem, texts: list[str | None]) -> None:
        item.machine_text = "\n".join(filter(None, texts))[: rules.MAX_TEXT]
        if None in texts:
            known = self._context.assignment.known.get(item.source_job_id)
            is_again = known and known.files_digest == item.files_digest
            wait = rules.LATER_RETRIES if is_again else rules.FIRST_RETRY
            item.files_due_at, item.machine_text = config.now() + wait, item.machine_text or None

    async def _text_of(self, file: File) -> str | None:
        """Empty for one that cannot be read, and None for one that may be on another day."""
        trouble: Exception
        try:
            text = await read_file(await self._content_of(file))
        except (Illegible, ValueError) as error:
            outcome, trouble = "illegible", error
        except (CollectionError, OSError) as error:
            outcome, trouble = "refused" if _is_lasting(error) else "failed", error
        else:
            self._count("files/read")
            if not text and not find_tesseract():
                self._unread_scans.add(file)
            return text
        self._count(f"files/{outcome}")
        logger.info("The file %.200s was not read: %s", file.url.partition("?")[0], trouble)
        return None if outcome == "failed" else ""

    async def _content_of(self, file: File) -> bytes:
        if file.is_inline:
            content = parse_data_uri(file.url).data
            if len(content) > rules.MAX_FILE_BYTES:
                raise Illegible(f"it is over {rules.MAX_FILE_BYTES >> 20} MB")
            return content
        limits = {
            "download_maxsize": rules.MAX_FILE_BYTES,
            "download_timeout": rules.MAX_DOWNLOAD_SECONDS,
        }
        request = Request(file.url, headers={"Accept": "*/*"}, meta=limits | {"dont_retry": True})
        host = urlparse_cached(request).netloc
        if self._failures[host] >= _FAILURES_IN_A_ROW:
            raise CollectionError(f"{host} is asked for no more files in this run")
        try:
            response = await self._context.call(self._context.fetch, request, ())
        except CollectionError as error:
            if isinstance(error, Throttled | HostPaused) and host in self._source_hosts:
                self._details.stop()
            self._failures[host] += isinstance(error, Blocked) or not _is_lasting(error)
            raise
        self._failures[host] = 0
        return response.body


def _is_lasting(error: Exception) -> bool:
    return isinstance(error, Missing | Blocked) or (
        isinstance(error, CollectionError) and error.cause.code in _LASTING
    )
