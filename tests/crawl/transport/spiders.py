"""Spiders for the tests of the browser and of cassettes, on the invented board.example."""

from dataclasses import replace

from scrapy import Request

from jobcrawl import api, config

LOADED = ("-s", f"SPIDER_MODULES={__name__}")
SOURCE = {"slug": "hanbit"}


class Rendered(api.CompanySpider):
    name = "rendered"
    capabilities = api.SourceCapabilities(
        source_type=api.SourceType.COMPANY_BOUND,
        needs_browser=True,
        policy=api.SourceCompliancePolicy(allowed=("board.example/jobs",)),
    )

    async def read_list(self, page):
        response = await self.fetch(api.rendered("https://board.example/jobs", wait_for="li"))
        return api.ListPage(response.css("li::text").getall(), has_next=False)

    def row_id(self, row):
        return row

    def read_row(self, row):
        return api.RawJobPosting(title=row, url="https://board.example/jobs")


class Undeclared(Rendered):
    name = "undeclared"
    capabilities = replace(Rendered.capabilities, needs_browser=False)


class Flagged(Undeclared):
    name = "flagged"

    async def read_list(self, page):
        for number in range(3):
            meta = {"playwright": True, "download_slot": f"browser-{number}"}
            response = await self.fetch(Request("https://board.example/jobs", meta=meta))
        return api.ListPage(response.css("li::text").getall(), has_next=False)


class Searching(Undeclared):
    """Logs in with a key, quotes its session back, and posts the slug's words in CP949."""

    name = "searching"

    async def read_list(self, page):
        key = config.setting("BOARD_KEY")
        login = Request(
            f"https://board.example/jobs/login?key={key}&board=hanbit-soft",
            headers={"Authorization": "Basic c2VjcmV0"},
        )
        session = (await self.fetch(login)).json()["session"]
        rows = []
        for word in ("영업", "서버") if self.source.slug == "hanbit" else ("서버",):
            url = f"https://board.example/jobs/search?session={session}"
            body = f"key={key}&q={word}".encode("cp949")
            response = await self.fetch(Request(url, method="POST", body=body))
            rows += [*response.css("li::text").getall(), response.body.hex()]
        return api.ListPage(rows, has_next=False)
