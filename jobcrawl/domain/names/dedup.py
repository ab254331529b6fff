"""The key that copies of one job share, whichever site they were found on.

A false merge hides a job and a missed one only repeats it, so in doubt the keys differ.
"""

import hashlib
from collections.abc import Iterable

from jobcrawl.domain.names.company_names import company_key
from jobcrawl.domain.names.job_titles import title_key
from jobcrawl.domain.names.title_parts import title_parts

# Together they keep a key within 400 characters, which a database can index.
_LONGEST_COMPANY = 99
_LONGEST_TITLE = 300


def dedup_key(company: str | None, title: str) -> str | None:
    """The key "company|title", or None when either is too vague to link on."""
    company_part = company_key(company)
    title_part = title_key(title, company) if company_part else ""
    return _join(company_part, title_part) if title_part else None


def stem_key(company: str | None, title: str) -> str | None:
    """As `dedup_key`, but of the title's stem. Postings that share it are worth comparing."""
    company_part = company_key(company)
    stem = title_parts(title, company).stem if company_part else ""
    return _join(company_part, stem) if stem else None


def alias_keys(key: str, aliases: Iterable[str]) -> frozenset[str]:
    """Every key the same job may have, given the company keys of its company's other names.

    A title loses only its own company's name, so "[토스] 서버 개발자" keeps the prefix at
    비바리퍼블리카 and drops it at 토스. The result holds the title with and without each name.
    """
    company_part, _, title_part = key.partition("|")
    names = {company_part, *filter(None, aliases)}
    if len(names) == 1:
        return frozenset({key})
    bare = {title_part.removeprefix(name) for name in names} - {""}
    titles = {title_part} | bare | {name + title for name in names for title in bare}
    return frozenset(_join(name, title) for name in names for title in titles)


def _join(company_part: str, title_part: str) -> str:
    return f"{_within(company_part, _LONGEST_COMPANY)}|{_within(title_part, _LONGEST_TITLE)}"


def _within(part: str, limit: int) -> str:
    return part if len(part) <= limit else hashlib.sha256(part.encode()).hexdigest()
