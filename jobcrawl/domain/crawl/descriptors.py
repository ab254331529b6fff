"""What a source asks a platform for."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from datetime import datetime
from difflib import get_close_matches
from enum import StrEnum
from typing import Self
from urllib.parse import parse_qsl, urlencode

from jobcrawl.domain.errors import InputError


class SourceType(StrEnum):
    COMPANY_BOUND = "company_bound"
    AGGREGATOR = "aggregator"
    MANUAL = "manual"


@dataclass(frozen=True)
class CompanyBound:
    """One company's board. `base_url` is set where the slug alone does not say where it is."""

    slug: str
    base_url: str = ""

    @property
    def options(self) -> dict[str, str]:
        """How to read it. They follow a # in `base_url`, so that one text names the source."""
        return dict(parse_qsl(self.base_url.partition("#")[2]))

    def with_options(self, options: Mapping[str, str]) -> Self:
        given = {name: value for name, value in {**self.options, **options}.items() if value}
        return replace(self, base_url=f"{self.base_url.partition('#')[0]}#{urlencode(given)}")


@dataclass(frozen=True)
class Aggregator:
    """One search on a job board.

    `last_successful_collection_at` is set only when this run may read just what changed since.
    """

    category_code: str
    """Empty for a search of all categories."""
    keyword: str = ""
    last_successful_collection_at: datetime | None = None
    employer: str = ""
    """Only the postings of this company are kept."""


CollectionDescriptor = CompanyBound | Aggregator


@dataclass(frozen=True)
class AggregatorCategory:
    code: str
    label: str


def categories_named(
    typed: str, categories: tuple[AggregatorCategory, ...]
) -> list[AggregatorCategory]:
    wanted = typed.strip().casefold()
    by_code = [each for each in categories if each.code.casefold() == wanted]
    return by_code or [each for each in categories if each.label.casefold() == wanted]


def find_category(typed: str, categories: tuple[AggregatorCategory, ...]) -> AggregatorCategory:
    """Look a category up by code or exact label. Sites ignore a wrong code, so we must not."""
    if len(exact := categories_named(typed, categories)) == 1:
        return exact[0]
    wanted = typed.strip().casefold()
    names = {name.casefold(): each for each in categories for name in (each.code, each.label)}
    containing = [each for each in categories if wanted in each.label.casefold()]
    similar = [names[name] for name in get_close_matches(wanted, names, n=5, cutoff=0)]
    nearest = list(dict.fromkeys(containing + similar))[:5]
    hints = ", ".join(f"{each.code} ({each.label})" for each in nearest)
    raise InputError(
        f"unknown category {typed!r}; the nearest are {hints}",
        code="unknown_category",
        typed=typed,
        nearest=", ".join(each.label for each in nearest),
    )
