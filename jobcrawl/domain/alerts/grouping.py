"""Making a digest short enough for a phone: by company, and one line for one role."""

import re
from collections.abc import Sequence
from dataclasses import replace

from jobcrawl.domain.alerts.digest import Entry
from jobcrawl.domain.fields.places import parse_places
from jobcrawl.domain.names.company_names import company_key
from jobcrawl.domain.terms import fold

Role = list[Entry]
"""Jobs that differ only in where they are."""

_ASIDE = re.compile(r"[(\[]([^()\[\]]+)[)\]]|(?: [-–—|]|,|_) ?([^-–—|_()\[\]]+)$")


def by_company(entries: Sequence[Entry]) -> list[list[Role]]:
    """Companies and roles keep the order in which they first appear."""
    companies: dict[object, dict[object, list[Role]]] = {}
    for entry in entries:
        company = companies.setdefault(company_key(entry.company) or entry.company, {})
        alike = company.setdefault(_all_but_the_place(entry), [])
        elsewhere = (role for role in alike if _is_another_place(entry, role))
        if role := next(elsewhere, None):
            role.append(entry)
        else:
            alike.append([entry])
    return [
        [_titled(role) for alike in company.values() for role in alike]
        for company in companies.values()
    ]


def _all_but_the_place(entry: Entry) -> object:
    due = entry.deadline_at
    return (
        fold(_without_place(entry)),
        due,
        entry.news,
        entry.ending,
        entry.restricted,
        *entry.changes,
    )


def _is_another_place(entry: Entry, role: Role) -> bool:
    return bool(entry.location) and all(
        each.location not in (None, entry.location) for each in role
    )


def _titled(role: Role) -> Role:
    return [replace(each, title=_without_place(each)) for each in role] if role[1:] else role


def _without_place(entry: Entry) -> str:
    """`[부산] 영업` and `Engineer - Seoul` name a place, and `Engineer - Search` does not."""
    location = fold(entry.location or "")

    def unless_place(aside: re.Match[str]) -> str:
        words = re.findall(r"\w+", aside[1] or aside[2])
        is_place = all(fold(word) in location or parse_places(word) for word in words)
        return " " if words and is_place else aside[0]

    return " ".join(_ASIDE.sub(unless_place, entry.title).split()) or entry.title
