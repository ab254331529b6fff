"""Spiders that declare where things lie in a site's JSON or HTML, and leave the reading to us."""

from dataclasses import asdict, replace
from typing import Any, ClassVar
from urllib.parse import urljoin

from parsel import Selector
from scrapy import Request
from scrapy.http import TextResponse

from jobcrawl.base_spiders.boards import AggregatorSpider
from jobcrawl.base_spiders.endpoints import Endpoint, address
from jobcrawl.base_spiders.fields import Fields, OwnAddress
from jobcrawl.base_spiders.paths import contents_of, find, keys_of, next_data, read_count, select
from jobcrawl.base_spiders.values import Spec, read_one
from jobcrawl.crawl.context import current_context
from jobcrawl.crawl.list_cache import with_raw_rows
from jobcrawl.crawl.markup import html_to_text
from jobcrawl.crawl.reader import ListPage, Page, Reader
from jobcrawl.domain.crawl.capabilities import STRUCTURED_FIELDS
from jobcrawl.domain.crawl.descriptors import CompanyBound
from jobcrawl.domain.crawl.failures import CollectionError
from jobcrawl.domain.crawl.raw_posting import RawJobPosting
from jobcrawl.domain.errors import Cause

_NOT_MODIFIED = 304
_LIST_HOOKS = ("read_list", "decode", "list_page")


class DeclaredSpider(Reader[Any]):
    """What the two shapes share. It goes beside a kind, such as CompanySpider, in the bases."""

    list_url: ClassVar[str | Endpoint]
    """Blanks: {slug}, {base_url}, {category}, {keyword}; {page}, {size}, {offset}; `learned`."""
    rows: ClassVar[str]
    total: ClassVar[Spec | None] = None
    page_count: ClassVar[Spec | None] = None
    has_next: ClassVar[Spec | None] = None
    site_company: ClassVar[Spec | None] = None
    placeholder: ClassVar[Spec | None] = None
    fields: ClassVar[Fields]
    posting_url: ClassVar[str] = ""
    """For rows that give no `url`. Blanks: {id}, and those of the source."""

    detail_url: ClassVar[str | Endpoint] = "{url}"
    detail_format: ClassVar[str]
    detail_root: ClassVar[str | None] = None
    detail_fields: ClassVar[Fields | None] = None
    own_address: ClassVar[OwnAddress | None] = None

    succeeded: ClassVar[str | None] = None
    """A condition that a JSON reply meets unless it reports an error."""
    error_message: ClassVar[str] = "message"

    _format: ClassVar[str]
    is_repairable = True

    @classmethod
    def _implied(cls) -> dict[str, Any]:
        given, policy = cls.capabilities, cls.capabilities.policy
        read = {*cls.fields.declared, *(cls.detail_fields.declared if cls.detail_fields else ())}
        shown = {
            "needs_detail": cls.detail_fields is not None,
            "confirms_open": cls.own_address is not None,
            "confirms_deadline": bool(cls.own_address and cls.own_address.deadline),
            "gives_deadlines": "deadline" in read,
            "structured_fields": tuple(name for name in STRUCTURED_FIELDS if name in read),
        }
        implied = {
            name: value for name, value in shown.items() if value and not getattr(given, name)
        }
        paging = policy.paging or Endpoint.of(getattr(cls, "list_url", "")).paging()
        return super()._implied() | implied | {"policy": replace(policy, paging=paging)}

    def blanks(self) -> dict[str, Any]:
        """The values that the source gives to an address's blanks. Extend it to add others."""
        source = self.source
        if isinstance(source, CompanyBound):
            return asdict(source)
        assert isinstance(self, AggregatorSpider)
        category = "" if source.category_code == self.whole_board else source.category_code
        return {"category": category, "keyword": self.search_words}

    def list_request(self, page: Page) -> Request:
        paging = self.capabilities.policy.paging
        number = page.number - 1 + (paging[0].first_page if paging else 1)
        # Counted in rows received: a smaller page than asked for must not leave a gap.
        position = {"page": number, "size": page.size, "offset": page.cursor or page.offset}
        filters = {split.name: "" for split in self.splits} | dict(page.slice)
        return self._request(self.list_url, filters | position, self._format)

    async def read_list(self, page: Page) -> ListPage:
        response = await self.fetch(self.list_request(page))
        return self.list_page(self.decode(response, self._format), page)

    def list_page(self, reply: Any, page: Page) -> ListPage:
        """`reply` is decoded JSON, or a Selector."""
        total = read_count(self._declared("total", reply))
        rows = self._rows(reply, total)
        has_next: bool | None = None if self.capabilities.policy.max_pages > 1 else False
        if (pages := read_count(self._declared("page_count", reply))) is not None:
            has_next = page.number < pages
        elif type(self).has_next:
            has_next = bool(self._declared("has_next", reply))
        offset = (page.cursor if isinstance(page.cursor, int) else 0) + (len(rows) or page.size)
        return ListPage(
            rows, total, has_next, offset, company=self._declared("site_company", reply)
        )

    def is_placeholder(self, row: Any) -> bool:
        return bool(self._declared("placeholder", row))

    def row_id(self, row: Any) -> Any:
        return self.fields.id_of(row)

    def read_row(self, row: Any) -> RawJobPosting:
        values = self.fields.read(row)
        link = values.get("url")
        if not (link and isinstance(link, str)):
            link = address(
                self.posting_url, {**self.blanks(), **self.learned, "id": self.row_id(row)}
            )
        elif not link.startswith("https://"):
            link = urljoin(self.list_request(Page(1, 1)).url, link)
        values["url"] = link
        return RawJobPosting(**values)

    def _why_unread(self, row: Any, field: str) -> str | None:
        return self.fields.why_unread(row, field) if isinstance(row, dict | Selector) else None

    def detail_request(self, job_id: str, posting: RawJobPosting) -> Request:
        return self._request(
            self.detail_url, {"id": job_id, "url": posting.url}, self.detail_format
        )

    async def read_detail(self, job_id: str, posting: RawJobPosting) -> RawJobPosting:
        response = await self.fetch(self.detail_request(job_id, posting))
        return self.with_detail(posting, self.decode(response, self.detail_format))

    def with_detail(self, posting: RawJobPosting, reply: Any) -> RawJobPosting:
        """What the detail gives replaces what the row gave, except that tags add up."""
        assert self.detail_fields
        if root := self.detail_root:
            reply = select(reply, root)[0] if isinstance(reply, Selector) else find(reply, root)
        values = self.detail_fields.read(reply)
        if "body" in values and values["body"] is None and not values.get("closed"):
            raise ValueError("the detail has no body")
        found = {name: value for name, value in values.items() if value is not None}
        if found.get("deadline") == "":
            found["deadline"] = posting.deadline or ""
        clock = self.detail_fields.closing_time
        if clock and posting.deadline and (time := read_one(reply, clock)):
            found["deadline"] = f"{posting.deadline} {time}"
        if "tags" in values and self.fields.tags:
            both = (posting.tags, values["tags"])
            found["tags"] = None if None in both else [*(posting.tags or ()), *values["tags"]]
        return replace(posting, **found)

    async def read_open_id(self, job_id: str, url: str) -> Any:
        assert self.own_address
        endpoint = self.own_address.url or self.detail_url
        request = self._request(endpoint, {"id": job_id, "url": url}, self.detail_format)
        response = await self.fetch(request, accept=self.own_address.gone_statuses)
        if response.status in self.own_address.gone_statuses:
            return None
        return self.own_address.read(self.decode(response, self.detail_format))

    def decode(self, response: TextResponse, form: str) -> Any:
        """`form` is "json", "html" or "next_data". Extend it for other JSON inside a page."""
        if form == "next_data":
            return next_data(response)
        if form == "html":
            return Selector(self.text_of(response), type="html")
        return self._checked(response.json())

    def text_of(self, response: TextResponse) -> str:
        """A page's HTML as it was sent."""
        return response.text

    def _checked(self, reply: Any) -> Any:
        if self.succeeded and not find(reply, self.succeeded):
            raise CollectionError(Cause("site_error", detail=find(reply, self.error_message)))
        return reply

    def _rows(self, reply: Any, total: int | None) -> list[Any]:
        raise NotImplementedError

    def _declared(self, name: str, node: Any) -> Any:
        spec = getattr(type(self), name)  # From the class, or a function would be bound.
        return read_one(node, spec) if spec else None

    def _request(self, endpoint: str | Endpoint, values: dict[str, Any], form: str) -> Request:
        values = self.blanks() | self.learned | values
        return Endpoint.of(endpoint).request(values, wants_json=form == "json")


class JsonSpider(DeclaredSpider):
    """Its list is JSON, and its paths are JMESPath."""

    _format = detail_format = "json"

    async def read_list(self, page: Page) -> ListPage:
        context, keys = current_context(), keys_of(self.rows)
        if context is None or keys is None or not self._may_skip_rows():
            return await super().read_list(page)
        request = self.list_request(page)
        # A group's list serves all its sources, and a 304 would stand for the rows of only one.
        is_own = page.number == 1 and not self.capabilities.names_affiliates
        is_conditional = is_own and context.list_cache.make_conditional(request)
        response = await self.fetch(request, accept=(_NOT_MODIFIED,) if is_conditional else ())
        if response.status == _NOT_MODIFIED:
            self.crawler.stats.inc_value("list/not_modified")
            return ListPage(context.list_cache.repeat(), has_next=False)
        context.list_cache.note_validator(request, response)
        reply = with_raw_rows(response.body, keys) or response.json()
        return self.list_page(self._checked(reply), page)

    def _may_skip_rows(self) -> bool:
        """Not where its own code sees a whole list, which would then have rows unparsed."""
        cls = type(self)
        return (
            self.capabilities.skips_same_rows
            and all(getattr(cls, hook) is getattr(JsonSpider, hook) for hook in _LIST_HOOKS)
            and not any(map(callable, (cls.total, cls.page_count, cls.has_next, cls.site_company)))
            and not self.capabilities.needs_browser
            and not self.settings["JOBCRAWL_RECORD"]  # A cassette must hold the list itself.
        )

    def _rows(self, reply: Any, total: int | None) -> list[Any]:
        if not isinstance(rows := find(reply, self.rows), list):
            raise ValueError(f"the reply has no list at {self.rows}; it has {contents_of(reply)}")
        return rows


class HtmlSpider(DeclaredSpider):
    """Its list is HTML, and its paths are CSS selectors, or XPath where they begin like it."""

    _format = detail_format = "html"
    empty_text: ClassVar[str | None] = None
    """The words by which the page says that it has no postings."""

    def _rows(self, reply: Any, total: int | None) -> list[Any]:
        rows = list(select(reply, self.rows))
        if not rows and total is None:
            words = "".join(html_to_text(reply.get()).split())
            if not (self.empty_text and "".join(self.empty_text.split()) in words):
                raise ValueError(
                    f"the page has no {self.rows}, and does not say that it is empty; "
                    f"it has {contents_of(reply)}"
                )
        return rows
