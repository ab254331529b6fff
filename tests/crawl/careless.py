"""A spider with the slips that its author might make. The slug says which."""

from jobcrawl import api


class CarelessSpider(api.CompanySpider):
    name = "careless"
    capabilities = api.SourceCapabilities(
        source_type=api.SourceType.COMPANY_BOUND,
        needs_detail=True,
        policy=api.SourceCompliancePolicy(allowed=("jobs.example.test/",)),
    )

    @property
    def slip(self):
        return self.source.slug

    async def read_list(self, page):
        if self.source.slug != "list":
            return api.ListPage([1, 2], has_next=False)
        return None

    def row_id(self, row):
        return row

    def read_row(self, row):
        if (self.source.slug, row) != ("row", 1):
            return api.RawJobPosting(title=f"공고 {row}", url=f"https://jobs.example.test/{row}")
        return None

    async def read_detail(self, job_id, posting):
        posting.body = "본문"
        return None if (self.source.slug, job_id) == ("detail", "1") else posting
