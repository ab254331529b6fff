"""What jobcrawl reads out of a posting's text. A difference in it is never news.

To add a fact: give it a field in Facts and a line in `derive`, add its column to the tables with
a migration, and raise VERSION.
"""

from collections.abc import Sequence
from dataclasses import dataclass, fields
from typing import Any, NamedTuple

from jobcrawl.domain.fields.arrangement import Arrangement, judge_arrangement
from jobcrawl.domain.fields.career import parse_career
from jobcrawl.domain.fields.employment import parse_employment
from jobcrawl.domain.fields.places import parse_places
from jobcrawl.domain.names.dedup import dedup_key
from jobcrawl.domain.text import clean_line

VERSION = 2
"""Raise this whenever the same text would give another fact, dedup key or watch match.

Integrate then derives the facts of every stored posting again, and matches it again.
"""

NOT_DERIVED = 0


class Observed(NamedTuple):
    """The site's own words: all that a fact may depend on."""

    title: str
    location: str | None = None
    career: str | None = None
    employment_type: str | None = None
    workplace: str | None = None
    tags: Sequence[str] | None = None
    body_text: str | None = None


@dataclass(slots=True, kw_only=True)
class Facts:
    facts_version: int = NOT_DERIVED
    places: list[str] | None = None
    career_min: int | None = None
    career_max: int | None = None
    employment_types: list[str] | None = None
    arrangement: str = Arrangement.UNKNOWN
    arrangement_evidence: str | None = None

    def is_behind(self) -> bool:
        return self.facts_version < VERSION

    def fact_values(self) -> dict[str, Any]:
        return {name: getattr(self, name) for name in FACT_COLUMNS}


FACT_COLUMNS = tuple(each.name for each in fields(Facts))
_HASHED_AS = {"tags": "tags_hash", "body_text": "body_hash"}
OBSERVED_COLUMNS = tuple(_HASHED_AS.get(name, name) for name in Observed._fields)
"""Postings that agree in these columns have the same facts."""


def derive(text: Observed) -> Facts:
    years = parse_career(text.career)
    employment = [str(kind) for kind in parse_employment(text.employment_type)]
    labels = filter(None, (text.workplace, text.location, *(text.tags or ())))
    arrangement, evidence = judge_arrangement(labels, text.body_text)
    return Facts(
        facts_version=VERSION,
        places=list(parse_places(text.location)) if text.location else None,
        career_min=years.minimum,
        career_max=years.maximum,
        employment_types=employment if text.employment_type else None,
        arrangement=arrangement,
        arrangement_evidence=evidence and clean_line(evidence),
    )


def derive_dedup_key(company: str | None, title: str) -> str | None:
    """The one fact that a crawl cannot derive: the user may have named the company otherwise."""
    return dedup_key(company, title)
