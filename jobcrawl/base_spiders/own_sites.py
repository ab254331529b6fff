"""A company's own site: with one board, or with one list for all of a group's affiliates."""

from dataclasses import replace
from typing import Any, ClassVar

from jobcrawl.base_spiders.kinds import CompanySpider
from jobcrawl.domain.crawl.descriptors import CompanyBound
from jobcrawl.domain.errors import InputError
from jobcrawl.engine.pages import ListPage, Page


class SiteSpider(CompanySpider):
    """One company's own site. It has one source, whose slug is the platform's name."""

    company: ClassVar[str]

    def __init_subclass__(cls, **options: Any) -> None:
        super().__init_subclass__(**options)
        cls.sample_slug = getattr(cls, "name", "")

    @classmethod
    def describe(cls, *, slug: str = "", category: str = "", keyword: str = "") -> CompanyBound:
        if category or keyword or slug.strip().lower() not in ("", cls.name):
            raise InputError(f"{cls.name} is one company's site: its only slug is {cls.name}")
        return cls.board(cls.name)

    @classmethod
    def label(cls, source: CompanyBound) -> str:
        return cls.company

    async def _list_page(self, page: Page) -> ListPage:
        return replace(await self.read_list(page), company=self.company)
