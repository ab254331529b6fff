"""The list of jobs, with its search."""

from collections.abc import Iterator
from math import ceil
from typing import Annotated, Any, NamedTuple
from urllib.parse import urlencode

from fastapi import APIRouter, Query, Response
from pydantic import Field

from jobcrawl.services import explanations, search
from jobcrawl.store import sources, watches
from jobcrawl.store.search.finding import Order
from jobcrawl.web import rendering
from jobcrawl.web.inputs import PostingFilters

router = APIRouter(prefix="/postings")

_PAGE = 50
_LAST_PAGE = 1_000_000
_VALUES_A_FACET = 20


class _Listing(PostingFilters):
    sort: Order = Order.NEWEST
    page: Annotated[int, Field(ge=1, le=_LAST_PAGE)] = 1

    def given(self) -> dict[str, Any]:
        return self.model_dump(mode="json", exclude_defaults=True, exclude={"page"})

    def link(self, path: str = "/postings", **changes: object) -> str:
        return f"{path}?{urlencode(self.given() | changes, doseq=True)}"


class _Option(NamedTuple):
    """One value of a facet. Its link chooses it or, if it is chosen, lets it go."""

    name: str
    jobs: int
    is_chosen: bool
    link: str


@router.get("")
def list_jobs(wanted: Annotated[_Listing, Query()]) -> Response:
    with search.reading() as db:
        asked = wanted.search(db)
        rows = range((wanted.page - 1) * _PAGE, wanted.page * _PAGE)
        results = search.find(db, asked, rows, wanted.sort)
        last_page = ceil(results.total / _PAGE)
        if wanted.page > max(last_page, 1):
            return rendering.redirect(wanted.link(page=max(last_page, 1)))
        chosen = {
            "role": asked.criteria.roles,
            "level": asked.criteria.levels,
            "skill": asked.criteria.skills,
        }
        return rendering.page(
            "jobs/list",
            wanted=wanted,
            search=asked,
            results=results,
            reading=explanations.reading(asked.criteria),
            warnings=explanations.warnings(db, asked.criteria),
            facets={
                name: list(_options(wanted, name, counts, list(chosen[name])))
                for name, counts in results.facets.items()
            },
            pages=list(_page_numbers(wanted.page, last_page)),
            last_page=last_page,
            source=wanted.source_id and sources.get(db, wanted.source_id),
            watches={watch.id: watch.name for watch in watches.load(db)},
            choices=explanations.choices(),
        )


def _options(
    wanted: _Listing, facet: str, counts: dict[str, int], chosen: list[str]
) -> Iterator[_Option]:
    for value in dict.fromkeys([*chosen, *list(counts)[:_VALUES_A_FACET]]):
        others = [each for each in chosen if each != value]
        # Skills add up. A second role or level would widen the list, and belie its count.
        narrowed = [*others, value] if facet == "skill" else [value]
        link = wanted.link("/postings", **{facet: others if value in chosen else narrowed})
        name = explanations.name_of(facet, value)
        yield _Option(name, counts.get(value, 0), value in chosen, link)


def _page_numbers(current: int, last: int) -> Iterator[int | None]:
    """The ends and the neighbours, with None for each gap."""
    previous = 0
    for number in sorted({1, last, *range(current - 2, current + 3)}):
        if 1 <= number <= last:
            yield from [None, number] if number > previous + 1 else [number]
            previous = number
