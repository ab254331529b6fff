"""Platforms with one board a company."""

import re
from collections.abc import Sequence
from typing import Any, ClassVar
from urllib.parse import unquote, urlsplit

from w3lib.url import safe_url_string, url_query_cleaner

from jobcrawl.crawl.spider import PlatformSpider, captured_by
from jobcrawl.domain.crawl.descriptors import CompanyBound
from jobcrawl.domain.crawl.whitelist import named_host, without_scheme
from jobcrawl.domain.errors import InputError
from jobcrawl.domain.sources.search_urls import filters_in
from jobcrawl.domain.text import clean_url

_LONGEST_ADDRESS = 500


def page_address(typed: str) -> str:
    """A URL as a slug: its host, path and query, without tracking parameters."""
    host = named_host(typed)
    page = urlsplit(safe_url_string(clean_url(f"https://{without_scheme(typed)}") or ""))
    path = page.path.rstrip("/")
    address = "?".join(filter(None, (host + (path and page.path), page.query)))
    if len(address) > _LONGEST_ADDRESS or "/../" in f"{path}/":
        raise InputError(f"give a URL of at most {_LONGEST_ADDRESS} characters, with no /../")
    return address


class CompanySpider(PlatformSpider[CompanyBound]):
    """A hiring system with one board a company. Its URL patterns capture `slug`."""

    slug_pattern: ClassVar[str] = r"[A-Za-z0-9][A-Za-z0-9_-]{0,99}"
    """A slug goes into URLs, so this admits nothing that could lead elsewhere."""
    sample_slug: ClassVar[str] = ""
    """A well-known public board, for a `platform check` that names none."""
    page_signs: ClassVar[tuple[str, ...]] = ()
    """Found in the HTML of a page that this platform serves on a company's own domain."""

    @classmethod
    def from_page(cls, url: str, html: str) -> CompanyBound:
        """The source behind a page that shows one of `page_signs`."""
        return cls.from_slug(url)

    @classmethod
    def propose(cls, url: str, html: str) -> tuple[CompanyBound, list[str]] | None:
        """For a spider that can read any page: a source for this one, and the titles it finds."""
        return None

    @classmethod
    def board(cls, slug: str) -> CompanyBound:
        """Override where a slug's case matters or its board has a host of its own."""
        return CompanyBound(slug.lower())

    @classmethod
    def from_slug(cls, slug: str) -> CompanyBound:
        """Check a slug as it was typed. Override where it may hold more than a board's name."""
        if not re.fullmatch(cls.slug_pattern, slug.strip()):
            problem = f"{slug!r} is not a {cls.name} slug" if slug else f"{cls.name} needs a slug"
            raise InputError(
                f"{problem}; give --slug, or the URL of the career page", code="not_a_slug"
            )
        return cls.board(slug.strip())

    @classmethod
    def source_named(
        cls,
        slug: str = "",
        category: str = "",
        keyword: str = "",
        employer: str = "",
        **others: str,
    ) -> CompanyBound:
        if options := cls._options_in(others):
            slug = CompanyBound("", slug).with_options(options).base_url
        if employer:
            raise InputError(
                f"--employer is for a job board, and {cls.name} is not one",
                code="no_employer_search",
            )
        if category or keyword:
            raise InputError(
                f"{cls.name} takes a company's slug, not a category or keyword", code="not_a_slug"
            )
        return cls.from_slug(slug)

    @classmethod
    def label(cls, source: CompanyBound) -> str:
        return source.slug

    @classmethod
    def sources_at(cls, address: str) -> tuple[Sequence[CompanyBound], Sequence[str]]:
        if (board := _board_at(cls, address)) is None:
            return (), ()
        searching = [each for each in filters_in(address) if each.searches]
        return [board], [
            str(each)
            for each in searching
            if _shows(cls, url_query_cleaner(address, [each.name], remove=True), board)
        ]

    @classmethod
    def _implied(cls) -> dict[str, Any]:
        it = cls.capabilities
        searches = (
            it.company_only_in_detail or it.supports_incremental_since or it.filters_by_keyword
        )
        if searches or it.is_aggregator:
            raise ValueError("only an aggregator names companies, reads since a time or filters")
        return super()._implied()


class HostedSpider(CompanySpider):
    """Each board has a host: one under `tenant_domain`, or the company's own, given as its slug."""

    tenant_domain: ClassVar[str]
    slug_pattern = r"[A-Za-z0-9][A-Za-z0-9_-]{0,62}"

    @classmethod
    def board(cls, slug: str) -> CompanyBound:
        return CompanyBound(slug.lower(), f"https://{slug.lower()}.{cls.tenant_domain}")

    @classmethod
    def from_slug(cls, slug: str) -> CompanyBound:
        if "." in slug:
            host = named_host(slug)
            slug = host.removesuffix(f".{cls.tenant_domain}")
            if slug == host:
                return CompanyBound(host, f"https://{host}")
        return super().from_slug(slug)


def _board_at(platform: type[CompanySpider], address: str) -> CompanyBound | None:
    parts = captured_by(platform.url_patterns, address)
    return None if parts is None else platform.from_slug(unquote(parts.get("slug") or ""))


def _shows(platform: type[CompanySpider], address: str, board: CompanyBound) -> bool:
    try:
        return _board_at(platform, address) == board
    except InputError:
        return False
