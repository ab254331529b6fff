"""What the base asks a spider for, and what the spider answers."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from jobcrawl.domain.crawl.causes import Cause
from jobcrawl.domain.crawl.failures import CollectionError
from jobcrawl.domain.crawl.limits import MAX_ROWS
from jobcrawl.domain.crawl.slices import Split


@dataclass(frozen=True)
class Page:
    """The page of the listing that is wanted."""

    number: int
    """From 1, whatever the site counts from."""
    size: int
    cursor: Any = None
    """What the previous ListPage passed on."""
    total: int | None = None
    """The largest total that the site has declared so far."""
    slice: Mapping[str, str] = field(default_factory=dict, hash=False)
    """Where the listing is split: the value to ask for, by the name of each Split."""

    @property
    def offset(self) -> int:
        return (self.number - 1) * self.size


@dataclass(frozen=True)
class ListPage:
    """One page of a listing. With no rows, `total` or `has_next` must show that this is meant."""

    rows: Sequence[Any]
    """As the site gives them: dicts, selectors. Each goes to `row_id`, then to `read_row`."""
    total: int | None = None
    has_next: bool | None = None
    """Left out, the walk goes on to the declared total or, with none, to an empty page."""
    cursor: Any = None
    capped: bool = False
    """The site is known to hold more than it will list."""
    incremental: bool = False
    """The reply holds only what changed since the descriptor's time."""
    company: str | None = None
    """The name that a company's own site gives itself."""
    splits: Sequence[Split] = ()
    """In place of the spider's own, where the reply tells how its listing can be narrowed."""

    def __post_init__(self) -> None:
        if not isinstance(self.rows, list | tuple):
            raise TypeError(f"the rows are {type(self.rows).__name__}, not a list")
        if len(self.rows) > MAX_ROWS:
            raise CollectionError(Cause("too_many_rows", limit=f"{MAX_ROWS:,}"))
        if self.total is not None and not isinstance(self.total, int):
            raise TypeError(f"the total is {self.total!r}, not a number")
