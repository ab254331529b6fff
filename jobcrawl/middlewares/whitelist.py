"""Only the hosts and paths that the platform declares and the source registered."""

from urllib.parse import ParseResult

from scrapy import Request
from scrapy.exceptions import CannotResolveHostError
from scrapy.utils.httpobj import urlparse_cached

from jobcrawl.domain.crawl.failures import PolicyRefusal
from jobcrawl.domain.crawl.whitelist import LedElsewhere, admissible_host
from jobcrawl.domain.errors import InputError
from jobcrawl.middlewares.base import PolicyMiddleware
from jobcrawl.transport.resolver import refused_addresses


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
        if cause == "host" and request.meta.get("redirect_times"):
            self.refuse(request, cause, LedElsewhere(message + self._remedy(url), request.url))
        self.refuse(request, cause, PolicyRefusal(message))

    def process_exception(self, request: Request, exception: Exception) -> None:
        """Twisted reports the resolver's refusal as a host that was not found."""
        host = urlparse_cached(request).hostname or ""
        if isinstance(exception, CannotResolveHostError) and host in refused_addresses:
            message = f"{host} resolves to {refused_addresses[host]}, which is not a public address"
            self.refuse(request, "private_address", PolicyRefusal(message))

    def _remedy(self, url: ParseResult) -> str:
        try:
            host = admissible_host(self.spider.capabilities.policy, url.netloc)
        except InputError:
            return ""
        if self.spider.clearance.whitelist.allows_host(f"https://{host}/"):
            return "; only https is used"
        command = f"jobcrawl source edit {self.spider.source_id or 'ID'} --allow-host {host}"
        return f"; if that is the company's own domain, admit it with `{command}`"
