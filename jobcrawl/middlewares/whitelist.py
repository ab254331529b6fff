"""Only the hosts, paths and pages that the platform declares and the source registered."""

from scrapy import Request
from scrapy.exceptions import CannotResolveHostError
from scrapy.utils.httpobj import urlparse_cached

from jobcrawl.crawl.transport.resolver import refused_addresses
from jobcrawl.domain.crawl.failures import PolicyRefusal
from jobcrawl.domain.crawl.whitelist import LedElsewhere, admissible_host, is_on_named_host
from jobcrawl.domain.errors import Cause, InputError
from jobcrawl.middlewares.base import PolicyMiddleware


class WhitelistMiddleware(PolicyMiddleware):
    """Redirects and retries come through here again, and no flag skips it."""

    def process_request(self, request: Request) -> None:
        permissions = self.spider.permissions
        if permissions.whitelist.allows(request.url):
            return
        if request.url in permissions.robots_files and is_on_named_host(request.url):
            return
        cause = "path" if permissions.whitelist.allows_host(request.url) else "host"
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
        permissions = self.spider.permissions
        try:
            host = admissible_host(self.capabilities.policy, netloc)
        except InputError:
            return Cause("redirect_outside", url=url)
        if permissions.whitelist.allows_host(f"https://{host}/"):
            return Cause("redirect_insecure", url=url)
        source_id = permissions.source_id or "ID"
        return Cause("redirect_to_own_domain", url=url, host=host, source_id=source_id)


class PageCapsMiddleware(PolicyMiddleware):
    def process_request(self, request: Request) -> None:
        if excess := self.capabilities.policy.exceeded_cap(request.url, request.body):
            self.refuse(request, "page_cap", PolicyRefusal(Cause("over_page_cap", detail=excess)))
