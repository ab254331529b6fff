"""What a spider is asked for, what it answers, and how it sends its requests."""

from collections.abc import Container, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, ClassVar, Generic, TypeVar, cast, final

from scrapy import Request, Spider
from scrapy.http import TextResponse

from jobcrawl.crawl.context import AttemptContext, current_context
from jobcrawl.domain.crawl.assignment import StoredLink
from jobcrawl.domain.crawl.bad_replies import MAX_ROWS
from jobcrawl.domain.crawl.capabilities import SourceCapabilities
from jobcrawl.domain.crawl.descriptors import CollectionDescriptor
from jobcrawl.domain.crawl.details import KnownPosting
from jobcrawl.domain.crawl.failures import CollectionError
from jobcrawl.domain.crawl.liveness import OpenPosting
from jobcrawl.domain.crawl.raw_posting import RawJobPosting, legible
from jobcrawl.domain.crawl.slices import Split
from jobcrawl.domain.errors import Cause

RENDERING = "jobcrawl_rendering"

_BASES = ("jobcrawl.crawl.", "jobcrawl.base_spiders.")

T = TypeVar("T")
Descriptor = TypeVar("Descriptor", bound=CollectionDescriptor)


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


@dataclass(frozen=True)
class Rendering:
    wait_for: str
    scroll: bool


def rendered(url: str, *, wait_for: str, scroll: bool = False) -> Request:
    """A request whose reply is the page after its scripts have run. It takes `needs_browser`.

    The page fails unless the CSS selector `wait_for` comes to match. With `scroll`, it is scrolled
    to its foot until the matches stop growing, at most `max_pages` times. That does not prove
    that a list has ended: without a total or an end marker, report it as `capped`.
    """
    return Request(url, meta={RENDERING: Rendering(wait_for, scroll)})


class Reader(Spider, Generic[Descriptor]):
    """Holds nothing of the source being read: `source` and `fetch` are the calling attempt's.

    Any exception that a hook raises becomes a failure of just that run, row or detail.
    """

    capabilities: ClassVar[SourceCapabilities]
    splits: ClassVar[Sequence[Split]] = ()
    """The ways to narrow a listing that is too large, in the order in which they are tried."""
    encoding: ClassVar[str] = "utf-8"
    """Of pages that do not say theirs. JSON is always UTF-8."""
    is_repairable: ClassVar[bool] = False
    """Its list may be read several times over from the same replies, to prove a new layout."""

    def __init_subclass__(cls, **options: Any) -> None:
        super().__init_subclass__(**options)
        if isinstance(getattr(cls, "capabilities", None), SourceCapabilities):
            cls.capabilities = replace(cls.capabilities, **cls._implied())

    @classmethod
    def _implied(cls) -> dict[str, Any]:
        """The capabilities that the class itself shows, and so need not declare."""
        hooks = {"needs_detail": cls.read_detail, "confirms_open": cls.read_open_id}
        return {
            name: True for name, hook in hooks.items() if not hook.__module__.startswith(_BASES)
        }

    @property
    def source(self) -> Descriptor:
        return cast(Descriptor, _context().assignment.descriptor)

    def __dir__(self) -> list[str]:
        """Without what is computed: a feed export reads every attribute before any source."""
        computed = (property, cached_property)
        return [
            name
            for name in super().__dir__()
            if not isinstance(getattr(type(self), name, None), computed)
        ]

    async def read_list(self, page: Page) -> ListPage:
        raise NotImplementedError

    def row_id(self, row: Any) -> str | int | None:
        """The site's lasting id for a posting."""
        raise NotImplementedError

    def read_row(self, row: Any) -> RawJobPosting:
        raise NotImplementedError

    async def read_detail(self, job_id: str, posting: RawJobPosting) -> RawJobPosting:
        """Return the posting with what its detail adds."""
        raise NotImplementedError

    async def read_open_id(self, job_id: str, url: str) -> str | int | OpenPosting | None:
        """Ask for one posting, and return the id in the reply if that shows it open.

        `url` is the posting's link as it was last read.
        """
        raise NotImplementedError

    def can_confirm_open(self) -> bool:
        """Override where that depends on a key."""
        return self.capabilities.confirms_open

    def is_placeholder(self, row: Any) -> bool:
        """Whether a row counts towards the site's total without being a posting."""
        return False

    def site_applies_keyword(self) -> bool:
        """Override where that depends on the source. Otherwise jobcrawl applies the keyword."""
        return self.capabilities.filters_by_keyword

    def _is_of_source(self, row: Any, posting: RawJobPosting) -> bool:
        """Whether a new row is this source's, where the site lists those of others with it."""
        return True

    def _why_unread(self, row: Any, field: str) -> str | None:
        """Where a row's id or title was looked for in vain, if a base class can tell."""
        return None

    async def _page_for_attempt(self, page: Page) -> ListPage:
        """`read_list`, with what a base adds to it."""
        return await self.read_list(page)

    @final
    async def fetch(self, request: Request | str, *, accept: Container[int] = ()) -> TextResponse:
        """Download under the policy. A status other than 200, or those accepted, is a failure."""
        request = Request(request) if isinstance(request, str) else request
        return await _context().fetch(request, accept)

    @property
    def last_response(self) -> TextResponse | None:
        """The attempt's latest reply, also where its status made `fetch` fail."""
        return _context().last_response

    @property
    def _stored(self) -> Mapping[str, KnownPosting]:
        """The source's postings by their ids, for a base class that must recognise them."""
        return _context().assignment.known

    @property
    def stored_links(self) -> Mapping[str, StoredLink]:
        """With `needs_stored_links`: by id, the last seen first, and closed postings too."""
        return _context().assignment.links

    @property
    def learned(self) -> dict[str, Any]:
        """For what the site tells of this source, such as its id. It lasts for one attempt."""
        context = current_context()
        return context.learned if context else {}  # A unit test reads rows without an attempt.


def returned(hook: str, value: object, expected: type[T]) -> T:
    if not isinstance(value, expected):
        raise TypeError(f"{hook} returned {type(value).__name__}, not a {expected.__name__}")
    return value


def returned_posting(hook: str, value: object) -> RawJobPosting:
    return legible(returned(hook, value, RawJobPosting))


def _context() -> AttemptContext:
    if (context := current_context()) is None:
        raise AttributeError("no source is being read")
    return context
