"""A spider of the first release may use, for its own ends, any name that was free then."""

from jobcrawl import api
from jobcrawl.testing import crawl

SITE = "https://jobs.acme.example"


class OwnWaysSpider(api.AggregatorSpider):
    name = "own_ways"
    capabilities = api.SourceCapabilities(
        source_type=api.SourceType.AGGREGATOR,
        policy=api.SourceCompliancePolicy(allowed=("jobs.acme.example/",)),
    )
    categories = (api.AggregatorCategory("1", "개발"),)
    url_patterns = (r"jobs\.acme\.example/c/(?P<category>\d+)",)
    rows = fields = total = list_url = company = splits = _url_parts = "its own"

    def __init__(self, region="kr", **arguments):
        super().__init__(**arguments)
        self.region, self.typed = region, arguments["category"]
        self.learned = self.search_words = self.last_response = "its own"

    @classmethod
    def describe(cls, *, slug="", category="", keyword=""):
        return api.Aggregator(category, keyword)

    async def _list_page(self, number):
        return (await self.fetch(f"{SITE}/{self.region}/{self.typed}/{number}")).json()

    async def read_list(self, page):
        return api.ListPage(await self._list_page(page.number), has_next=False)

    def row_id(self, row):
        return row

    def read_row(self, row):
        return api.RawJobPosting(title=self.learned, url=SITE, source_company_name="한빛")


def test_its_own_arguments_attributes_and_helpers_are_left_to_it():
    result = crawl(OwnWaysSpider, {f"{SITE}/jp/1/1": [7]}, category="1", region="jp")
    assert (result.coverage, [each["title"] for each in result.postings]) == (
        "complete",
        ["its own"],
    )
    assert OwnWaysSpider.from_url("jobs.acme.example/c/1") == api.Aggregator("1")
