"""Naming the page that a site sent in place of the one we asked for."""

import re

from jobcrawl.domain.crawl.causes import Cause
from jobcrawl.domain.crawl.failures import Blocked, CollectionError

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
