"""Only the hosts and paths that the platform declares and the source registered."""

from scrapy import Request
from scrapy.utils.httpobj import urlparse_cached

from jobcrawl.domain.failures import PolicyRefusal
from jobcrawl.middlewares.base import PolicyMiddleware


class WhitelistMiddleware(PolicyMiddleware):
    """Redirects and retries come through here again, and no flag skips it."""

    def process_request(self, request: Request) -> None:
        clearance = self.spider.clearance
        if not clearance.whitelist.allows_host(request.url):
            cause = "host"
        elif clearance.whitelist.allows(request.url) or request.url in clearance.robots_files:
            return
        else:
            cause = "path"
        url = urlparse_cached(request)
        what = "a redirect to" if request.meta.get("redirect_times") else "a request for"
        message = f"{what} {url.scheme}://{url.netloc}{url.path} is outside the whitelist"
        self.refuse(request, cause, PolicyRefusal(message))
