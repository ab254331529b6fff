"""Replies that cannot be used: too large to parse, or a notice in place of the page."""

import re

from stringzilla import Str

from jobcrawl.domain.crawl.failures import Blocked, CollectionError
from jobcrawl.domain.errors import Cause

MAX_VALUES = 3_000_000
MAX_ELEMENTS = 1_000_000
MAX_ROWS = 100_000
TOO_MANY_ELEMENTS = Cause("too_many_elements", limit=f"{MAX_ELEMENTS:,}")
_BEGIN_TAGS = (b"<", rb"\u003c", rb"\u003C")  # Some servers escape a tag inside JSON.
_BEGIN_VALUES = (b",", b"{", b"[")

# Notices are short. A long page that mentions a captcha is an ordinary page with a new layout.
_LONGEST_NOTICE = 2_000

_BLOCK = re.compile(
    r"captcha|just a moment|checking your browser|security checkpoint|access denied"
    r"|request blocked|verify you are (a )?human|attention required"
    r"|보안\s*정책|보안\s*문자|자동\s*입력\s*방지|비정상적인\s*(접근|요청)|접근이?\s*(제한|차단)",
    re.IGNORECASE,
)
_LOGIN = re.compile(r"로그인(이|을)?\s*(필요|후|해)|(log|sign) ?in (to|required)", re.IGNORECASE)
_MAINTENANCE = re.compile(r"점검|maintenance", re.IGNORECASE)


def excess_in(body: bytes) -> Cause | None:
    """Counted by punctuation, with nothing parsed, and whatever type the reply claims to be."""
    text = Str(body)
    if sum(map(text.count, _BEGIN_VALUES)) > MAX_VALUES:
        return Cause("too_many_values", limit=f"{MAX_VALUES:,}")
    if sum(text.count(sign) - text.count(sign + b"/") for sign in _BEGIN_TAGS) > MAX_ELEMENTS:
        return TOO_MANY_ELEMENTS
    return None


def has_too_many_elements(html: str) -> bool:
    """For HTML that came escaped, and so was not counted with its reply."""
    return len(html) > MAX_ELEMENTS and html.count("<") - html.count("</") > MAX_ELEMENTS


def diagnose(page_text: str) -> CollectionError | None:
    """Name an unreadable page by its visible text.

    Only for pages that already failed to parse: a posting may contain any of these words.
    """
    if len(page_text) > _LONGEST_NOTICE:
        return None
    if marker := _BLOCK.search(page_text):
        return Blocked(Cause("block_page", marker=repr(marker[0])))
    if _MAINTENANCE.search(page_text):
        return CollectionError(Cause("maintenance"))
    if _LOGIN.search(page_text):
        return CollectionError(Cause("login_wall"))
    return None
