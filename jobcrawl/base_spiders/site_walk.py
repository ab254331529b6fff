"""Finding the JobPosting markup on a site, from its sitemap or its list page."""

import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from heapq import heappop, heappush
from typing import Any
from urllib.parse import urldefrag, urlsplit

from scrapy.http import TextResponse
from scrapy.linkextractors import IGNORED_EXTENSIONS
from scrapy.utils.gz import gunzip, gzip_magic_number
from scrapy.utils.sitemap import Sitemap
from w3lib.url import safe_url_string

from jobcrawl.base_spiders import schema_org
from jobcrawl.base_spiders.page_identity import Found, one_each
from jobcrawl.base_spiders.paths import dig, joined
from jobcrawl.crawl.markup import html_to_text
from jobcrawl.crawl.reader import ListPage
from jobcrawl.crawl.replies import Missing, notice_on
from jobcrawl.crawl.spider import PlatformSpider
from jobcrawl.domain.crawl.failures import Blocked, CollectionError, PolicyRefusal, ends_details
from jobcrawl.domain.crawl.policy import MAX_REPLY_BYTES
from jobcrawl.domain.crawl.signatures import digest
from jobcrawl.domain.text import clean_url

SITEMAP_SIGN = r"<(urlset|sitemapindex)[\s>/]"

_LIKELY_JOB = re.compile(r"job|career|recruit|position|opening|vacanc", re.IGNORECASE)
_LIKELY_FURTHER_PAGE = re.compile(r"[?&](\w*page\w*|p|offset|start)=\d|/page/\d", re.IGNORECASE)
_NO_MORE = re.compile(
    r"(공고|결과|포지션|채용)\S* 없|\bno (more |open )?(jobs|results|openings|positions)",
    re.IGNORECASE,
)
_NOT_A_PAGE = tuple(f".{extension}" for extension in IGNORED_EXTENSIONS)


class SiteWalk:
    """Reads the pages that a sitemap names, or that a list page and its further pages link to.

    A page that cannot be read might have led to any posting, so it leaves the listing partial.
    """

    def __init__(self, spider: PlatformSpider[Any], start: str) -> None:
        self._spider = spider
        self._start = start
        self._known = {start}
        self._waiting: list[tuple[bool, int, str]] = []
        self._follows_links = True
        self._by_canonical: dict[str, dict[str, Found]] = {}
        """The postings' own pages by their ids, under the URL that each gives as canonical."""
        self._on_lists: dict[str, Found] = {}
        self._refused: dict[str, PolicyRefusal] = {}
        self._stored = spider._stored
        self._stored_at = {_id_of(it.url or name): name for name, it in self._stored.items()}
        self._unreadable: dict[str, Found] = {}
        """Stored postings whose pages are still linked, and hold no markup today."""
        self._errors: list[CollectionError] = []
        self._declares_none = False
        self._has_other_pages = False

    async def listing(self) -> ListPage:
        response = await self._spider.fetch(self._start)
        self._start = response.url
        self._read(response)
        for _ in range(self._spider.capabilities.policy.detail_budget):
            if not self._waiting or not await self._follow(heappop(self._waiting)[-1]):
                break

        on_own_page = {each.id: each for each in self._on_own_page()}
        read = {each.id: each for each in one_each(on_own_page.values(), self._stored)}
        found = [*(self._unreadable | read).values(), *self._only_on_lists(on_own_page)]
        if self._errors and not on_own_page:
            raise self._errors[0]
        if self._refused and not found and not self._declares_none:
            raise next(iter(self._refused.values()))
        is_empty = self._declares_none or not (self._follows_links or self._has_other_pages)
        if not found and not is_empty:
            raise CollectionError(
                f"no JobPosting markup was found under {self._spider.source.base_url}; "
                "the sitemap or list page must lie above the postings' own pages",
                code="unexpected_reply",
            )
        employers = [each.job.get("hiringorganization") for each in found if each.job]
        return ListPage(
            found + [Found(_id_of(url), url, None) for url in self._refused],
            has_next=False,
            capped=bool(self._waiting or self._errors),
            company=min(schema_org.names(employers), default=None),
        )

    def _on_own_page(self) -> Iterator[Found]:
        """Some sites give every page one canonical link, which then identifies none of them."""
        for url, pages in self._by_canonical.items():
            first = pages.get(_id_of(url))
            if first or len({_name_of(each.job or {}) for each in pages.values()}) == 1:
                yield Found(_id_of(url), url, (first or pages[min(pages)]).job)
            else:
                yield from pages.values()

    def _only_on_lists(self, on_own_page: dict[str, Found]) -> list[Found]:
        """A list's stub never stands in for a page of its own, read today or not."""
        if self._errors:
            return []
        titles = {str(dig(each.job, "title")) for each in on_own_page.values()}
        return [
            each
            for each in self._on_lists.values()
            if each.id not in on_own_page
            and each.id not in self._unreadable
            and str(dig(each.job, "title")) not in titles
        ]

    async def _follow(self, url: str) -> bool:
        """Whether the walk may go on."""
        try:
            self._read(await self._spider.fetch(url))
        except Missing as error:
            if _is_sitemap_name(url):
                self._errors.append(error)
        except PolicyRefusal as error:
            if _is_sitemap_name(url) or (self._follows_links and _LIKELY_FURTHER_PAGE.search(url)):
                self._errors.append(error)
            else:
                self._refused[url] = error
        except CollectionError as error:
            self._spider.logger.warning("%s could not be read: %s", url, error)
            self._errors.append(error)
            return not ends_details(error)
        return True

    def _read(self, response: TextResponse) -> None:
        body = response.body
        if gzip_magic_number(response):
            body = gunzip(body, max_size=MAX_REPLY_BYTES)
        if re.search(SITEMAP_SIGN.encode(), body[:2_000]):
            self._read_sitemap(response, body.strip())
        else:
            self._read_page(response)

    def _read_sitemap(self, response: TextResponse, body: bytes) -> None:
        # The parser forgives a file that was cut off, whose tail would then count as gone.
        if not re.search(rb"</(urlset|sitemapindex)>|<urlset[^>]*/>", body[-2_000:]):
            raise CollectionError(f"the sitemap {response.url} is cut off", code="unexpected_reply")
        is_start = response.url == self._start
        self._follows_links &= not is_start
        links = [entry["loc"] for entry in Sitemap(body)]
        inside = self._inside(response, links)
        self._has_other_pages |= bool(links) and not inside
        self._queue(inside)

    def _read_page(self, response: TextResponse) -> None:
        is_html = response.selector.type == "html"
        markup = schema_org.read_markup(response.selector) if is_html else schema_org.NO_MARKUP
        jobs = [job for job in markup.postings if job.get("title") or job.get("name")]
        is_start = response.url == self._start
        if not is_start and len({str(job.get("title")) for job in jobs}) == 1:
            canonical = response.css('link[rel="canonical"]::attr(href)').getall()
            named = self._inside(response, [*canonical, *schema_org.names(jobs[0].get("url"))])
            lists = (_id_of(self._start), _id_of(self._spider.source.base_url))
            url = next((each for each in named if _id_of(each) not in lists), response.url)
            own = Found(_id_of(response.url), response.url, jobs[0])
            self._by_canonical.setdefault(url, {})[own.id] = own
            return

        if markup.is_damaged:
            raise CollectionError(
                f"the JobPosting markup of {response.url} is not valid JSON",
                code="unexpected_reply",
            )
        links = response.xpath("//a/@href | //link[@rel='next']/@href").getall() if is_html else []
        if not (jobs or markup.listed):
            self._has_other_pages = True
            if not is_start and (job_id := self._stored_at.get(_id_of(response.url))):
                self._unreadable[job_id] = Found(job_id, response.url, None)
                if isinstance(notice := notice_on(response), Blocked):
                    raise notice
                return
            if all(map(self._is_list, self._inside(response, links))):
                self._check_dead_end(response)
            if response.selector.type == "json" or not response.text.strip():
                raise CollectionError(
                    f"{response.url} is blank, or not a page", code="unexpected_reply"
                )
        self._declares_none |= is_start and markup.declares_none
        for job in (*jobs, *markup.listed):
            links += self._take_listed(response, job)
        if self._follows_links:
            self._queue(self._inside(response, links))

    def _is_list(self, url: str) -> bool:
        tops = (_id_of(self._start), _id_of(self._spider.source.base_url))
        return _id_of(url) in tops or bool(_LIKELY_FURTHER_PAGE.search(url))

    def _check_dead_end(self, response: TextResponse) -> None:
        """A careers page may well speak of maintenance or logging in; a notice leads only back."""
        if notice := notice_on(response):
            raise notice
        is_further = response.url != self._start and _LIKELY_FURTHER_PAGE.search(response.url)
        if is_further and self._follows_links and not _NO_MORE.search(html_to_text(response.text)):
            raise CollectionError(
                f"{response.url} lists nothing, and does not say that it is empty",
                code="unexpected_reply",
            )

    def _take_listed(self, response: TextResponse, job: schema_org.Node) -> list[str]:
        links = [response.urljoin(each) for each in schema_org.names(job.get("url"))[:1]]
        if links and _id_of(links[0]) != _id_of(response.url):
            found = Found(_id_of(links[0]), links[0], job)
        else:
            found = Found(_name_of(job), response.url, job)
        self._on_lists[found.id] = found
        return links

    def _inside(self, response: TextResponse, links: Iterable[str]) -> list[str]:
        """The pages among the links that the source's whitelist admits."""
        urls = []
        for link in links:
            with suppress(ValueError):
                url = clean_url(urldefrag(response.urljoin(link.strip())).url) or ""
                url = safe_url_string(re.sub("^http:", "https:", url))
                is_page = not urlsplit(url).path.lower().endswith(_NOT_A_PAGE)
                if self._spider.permissions.whitelist.allows(url) and (
                    is_page or _is_sitemap_name(url)
                ):
                    urls.append(url)
        return urls

    def _queue(self, urls: Iterable[str]) -> None:
        """The likely ones go first, since a large site outlasts the budget."""
        for url in urls:
            if url not in self._known:
                self._known.add(url)
                is_likely = _LIKELY_JOB.search(urlsplit(url).path) or _is_sitemap_name(url)
                heappush(self._waiting, (not is_likely, len(self._known), url))


def _is_sitemap_name(url: str) -> bool:
    return urlsplit(url).path.endswith((".xml", ".xml.gz"))


def _name_of(job: schema_org.Node) -> str:
    """For a posting that no URL identifies. Stored ids depend on this very wording."""
    places = filter(None, (joined(parts, " ") for parts in schema_org.addresses(job)))
    return digest([job.get("title"), joined(sorted(places))])


def _id_of(url: str) -> str:
    """Without the host, so that a move to www or to the company's domain renames nothing."""
    parts = urlsplit(clean_url(url) or "")
    name = "?".join(filter(None, (parts.path.rstrip("/"), parts.query))) or "/"
    return name if len(name) <= 300 else digest([name])
