"""What a spider must be able to read, and how it asks for it."""

from collections.abc import Callable, Container, Mapping, Sequence
from functools import cached_property
from typing import Any, ClassVar, Generic, TypeVar, cast, final

from scrapy import Request, Spider
from scrapy.http import TextResponse

from jobcrawl.crawl.pages import ListPage, Page
from jobcrawl.crawl.visit import Visit, current_visit
from jobcrawl.domain.crawl.asking import OpenPosting
from jobcrawl.domain.crawl.assignment import StoredLink
from jobcrawl.domain.crawl.capabilities import SourceCapabilities
from jobcrawl.domain.crawl.descriptors import CollectionDescriptor
from jobcrawl.domain.crawl.details import KnownPosting
from jobcrawl.domain.crawl.raw_posting import RawJobPosting, legible
from jobcrawl.domain.crawl.slices import Split

T = TypeVar("T")
Descriptor = TypeVar("Descriptor", bound=CollectionDescriptor)


class Computed(Generic[T]):
    """A property that gives way to a value of the spider's own, or of its unit test."""

    def __init__(self, compute: Callable[[Any], T]) -> None:
        self._compute, self.__doc__ = compute, compute.__doc__

    def __get__(self, reader: object, owner: type) -> T:
        return cast(T, self) if reader is None else self._compute(reader)


class Reader(Spider, Generic[Descriptor]):
    """Holds nothing of the source being read: `source` and `fetch` are the calling attempt's.

    Any exception that a hook raises becomes a failure of just that run, row or detail.
    """

    capabilities: ClassVar[SourceCapabilities]
    splits: ClassVar[Sequence[Split]] = ()
    """The ways to narrow a listing that is too large, in the order in which they are tried."""
    encoding: ClassVar[str] = "utf-8"
    """Of pages that do not say theirs. JSON is always UTF-8."""

    @Computed
    def source(self) -> Descriptor:
        return cast(Descriptor, _visit().assignment.descriptor)

    def __dir__(self) -> list[str]:
        """Without what is computed: a feed export reads every attribute before any source."""
        computed = (property, cached_property, Computed)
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
        """Return the posting with what its detail adds. Needed where `needs_detail` is declared."""
        raise NotImplementedError

    async def read_open_id(self, job_id: str, url: str) -> str | int | OpenPosting | None:
        """Ask for one posting, and return the id in the reply if that shows it open.

        Needed where `confirms_open` is declared. `url` is the posting's link as it was last read.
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

    async def _page_for_attempt(self, page: Page) -> ListPage:
        """`read_list`, unless a base has the page already. No spider's helper has this name."""
        return await self.read_list(page)

    @final
    async def fetch(self, request: Request | str, *, accept: Container[int] = ()) -> TextResponse:
        """Download under the policy. A status other than 200, or those accepted, is a failure."""
        request = Request(request) if isinstance(request, str) else request
        return await _visit().fetch(request, accept)

    @Computed
    def last_response(self) -> TextResponse | None:
        """The attempt's latest reply, also where its status made `fetch` fail."""
        return _visit().last_response

    @Computed
    def _stored(self) -> Mapping[str, KnownPosting]:
        """The source's postings by their ids, for a base class that must recognise them."""
        return _visit().assignment.known

    @Computed
    def stored_links(self) -> Mapping[str, StoredLink]:
        """With `needs_stored_links`: by id, the last seen first, and closed postings too."""
        return _visit().assignment.links

    @Computed
    def learned(self) -> dict[str, Any]:
        """For what the site tells of this source, such as its id. It lasts for one attempt."""
        visit = current_visit()
        return visit.learned if visit else {}  # A unit test reads rows without an attempt.


def returned(hook: str, value: object, expected: type[T]) -> T:
    if not isinstance(value, expected):
        raise TypeError(f"{hook} returned {type(value).__name__}, not a {expected.__name__}")
    return value


def returned_posting(hook: str, value: object) -> RawJobPosting:
    return legible(returned(hook, value, RawJobPosting))


def _visit() -> Visit:
    if (visit := current_visit()) is None:
        raise AttributeError("no source is being read")
    return visit
