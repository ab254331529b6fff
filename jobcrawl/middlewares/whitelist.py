"""Only the hosts and paths that the platform declares and the source registered."""

from scrapy import Request
from scrapy.exceptions import CannotResolveHostError
from scrapy.utils.httpobj import urlparse_cached

from jobcrawl.crawl.transport.resolver import refused_addresses
from jobcrawl.domain.crawl.causes import Cause
from jobcrawl.domain.crawl.failures import PolicyRefusal
from jobcrawl.domain.crawl.whitelist import LedElsewhere, admissible_host, is_on_named_host
from jobcrawl.domain.errors import InputError
from jobcrawl.middlewares.base import PolicyMiddleware


class WhitelistMiddleware(PolicyMiddleware):
    """Redirects and retries come through here again, and no flag skips it."""

    def process_request(self, request: Request) -> None:
        clearance = self.spider.clearance
        if clearance.whitelist.allows(request.url):
            return
        if request.url in clearance.robots_files and is_on_named_host(request.url):
            return
        cause = "path" if clearance.whitelist.allows_host(request.url) else "host"
        url = urlparse_cached(request)
        shown = f"{url.scheme}://{url.netloc}{url.path}"
        if not request.meta.get("redirect_times"):
            self.refuse(request, cause, PolicyRefusal(Cause("request_outside", url=shown)))
        if cause == "path":
            self.refuse(request, cause, PolicyRefusal(Cause("redirect_outside", url=shown)))
        self.refuse(request, cause, LedElsewhere(self._elsewhere(shown, url.netloc), request.url))

    def process_exception(self, request: Request, exception: Exception) -> None:
        """Twisted reports the resolver's refusal as a host that was not found."""
        host = urlparse_cached(request).hostname or ""
        if isinstance(exception, CannotResolveHostError) and host in refused_addresses:
            cause = Cause("private_address", host=host, address=refused_addresses[host])
            self.refuse(request, "private_address", PolicyRefusal(cause))

    def _elsewhere(self, url: str, netloc: str) -> Cause:
        clearance = self.spider.clearance
        try:
            host = admissible_host(self.capabilities.policy, netloc)
        except InputError:
            return Cause("redirect_outside", url=url)
        if clearance.whitelist.allows_host(f"https://{host}/"):
            return Cause("redirect_insecure", url=url)
        source_id = clearance.source_id or "ID"
        return Cause("redirect_to_own_domain", url=url, host=host, source_id=source_id)
