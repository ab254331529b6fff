"""A posting's files: the pictures and attachments in its body, and which are worth reading."""

import re
from collections.abc import Iterable, Iterator, Sequence
from datetime import timedelta
from typing import NamedTuple
from urllib.parse import parse_qsl, urljoin, urlsplit

from jobcrawl.domain.crawl.signatures import digest
from jobcrawl.domain.facts.positions import names_positions

MAX_FILES = 12
MAX_FILE_BYTES = 10 * 1024 * 1024
MAX_PIXELS = 40_000_000
MAX_PAGES = 30
MAX_SCANS = 5
MAX_UNPACKED_BYTES = 32 * 1024 * 1024
MAX_MEMORY_BYTES = 1536 * 1024 * 1024
MAX_DOWNLOAD_SECONDS = 30
MAX_READING_SECONDS = 60
MAX_SECONDS_PER_ATTEMPT = 600
MAX_TEXT = 30_000
FIRST_RETRY, LATER_RETRIES = timedelta(hours=12), timedelta(days=7)

NEARLY_NO_LETTERS = 100
_FEW_LETTERS = 600
_POSITIONS_HEADING = re.compile(r"모집\s?(부문|분야|직무|직종)")
_DOCUMENT = re.compile(r"\.(pdf|hwpx)\b", re.IGNORECASE)
_BLANK_FORM = re.compile("지원서|이력서|소개서|동의서|서약서|양식|서식")
_SIGNATURE = re.compile(
    r"x-(amz|goog)-.*|expires|signature|policy|key-pair-id|token", re.IGNORECASE
)


class File(NamedTuple):
    url: str
    is_picture: bool

    @property
    def is_inline(self) -> bool:
        return self.url.startswith("data:")


class Link(NamedTuple):
    href: str
    text: str


def is_picture(text: str, pictures: Sequence[str]) -> bool:
    """Whether a body is only pictures, but for a heading or a line on how to apply."""
    return bool(pictures) and has_nearly_no_text(text)


def has_nearly_no_text(text: str) -> bool:
    return _letters(text) < NEARLY_NO_LETTERS


def worth_reading(
    text: str, pictures: Sequence[str], links: Iterable[Link], page_url: str
) -> Iterator[File]:
    """The pictures beside a full description are banners, unless a table is missing from it."""
    has_positions = names_positions(text)
    may_lack_table = _letters(text) < _FEW_LETTERS or _POSITIONS_HEADING.search(text)
    addresses = []
    if is_picture(text, pictures) or (may_lack_table and not has_positions):
        addresses += [File(each, is_picture=True) for each in pictures]
    if not has_positions:
        addresses += [File(each.href, is_picture=False) for each in links if _is_notice(each)]
    for file in dict.fromkeys(addresses):
        try:
            url = urljoin(page_url, file.url.strip())
        except ValueError:
            continue
        yield file._replace(url=re.sub("^http:", "https:", url))


def digest_of(files: Iterable[File]) -> str:
    """The same for the same files, though their addresses be signed anew each day."""
    urls = (urlsplit(file.url) for file in files)
    return digest(
        (url.netloc, url.path, [each for each in parse_qsl(url.query) if _is_lasting(each[0])])
        for url in urls
    )


def _is_lasting(parameter: str) -> bool:
    return not _SIGNATURE.fullmatch(parameter)


def _is_notice(link: Link) -> bool:
    is_form = _BLANK_FORM.search(link.text) and "공고" not in link.text
    return bool(_DOCUMENT.search(f"{link.href} {link.text}")) and not is_form


def _letters(text: str) -> int:
    return len("".join(text.split()))
