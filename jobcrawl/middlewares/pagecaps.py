"""No page larger or deeper than the platform declares."""

from scrapy import Request

from jobcrawl.domain.crawl.causes import Cause
from jobcrawl.domain.crawl.failures import PolicyRefusal
from jobcrawl.middlewares.base import PolicyMiddleware


class PageCapsMiddleware(PolicyMiddleware):
    def process_request(self, request: Request) -> None:
        if excess := self.capabilities.policy.exceeded_cap(request.url, request.body):
            self.refuse(request, "page_cap", PolicyRefusal(Cause("over_page_cap", detail=excess)))
