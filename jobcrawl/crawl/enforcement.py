"""The Scrapy settings that a platform's policy implies, and the check that they were kept."""

from collections.abc import Iterator
from typing import Any

from scrapy.settings import BaseSettings, Settings

from jobcrawl import __version__, config
from jobcrawl import settings as project
from jobcrawl.domain.crawl.capabilities import SourceCapabilities
from jobcrawl.domain.errors import InputError

_FIRST_OF_POLICY = "jobcrawl.middlewares.overrides.OverridesMiddleware"
_MUST_BE_KEPT = (
    *("DOWNLOADER", "DOWNLOADER_CLIENTCONTEXTFACTORY", "DOWNLOAD_SLOTS", "USER_AGENT"),
    *("DOWNLOAD_FAIL_ON_DATALOSS", "DOWNLOAD_VERIFY_CERTIFICATES", "HTTPPROXY_ENABLED"),
    *("REMOTE_CONTROL_ENABLED", "ROBOTSTXT_OBEY", "TELNETCONSOLE_ENABLED", "TWISTED_DNS_RESOLVER"),
    *("DNS_RESOLVER", "RETRY_HTTP_CODES", "ITEM_PROCESSOR", "STATS_CLASS"),
)
_MAY_ONLY_RISE = ("DOWNLOAD_DELAY", "AUTOTHROTTLE_MAX_DELAY")
_MAY_ONLY_FALL = (
    *("AUTOTHROTTLE_TARGET_CONCURRENCY", "CONCURRENT_REQUESTS_PER_DOMAIN"),
    *("DOWNLOAD_DELAY_JITTER", "DOWNLOAD_MAXSIZE", "REDIRECT_MAX_TIMES", "RETRY_TIMES"),
)


def platform_settings(capabilities: SourceCapabilities) -> dict[str, Any]:
    delay = capabilities.policy.min_delay * config.delay_scale()
    return {
        "USER_AGENT": capabilities.policy.user_agent(__version__, config.contact()),
        "DOWNLOAD_DELAY": delay,
        "AUTOTHROTTLE_ENABLED": delay > 0,
        "AUTOTHROTTLE_START_DELAY": delay,
        "DOWNLOAD_HANDLERS": {
            **dict.fromkeys(("data", "file", "ftp", "http", "s3")),
            "https": "jobcrawl.crawl.transport.handler.PoliteDownloadHandler",
        },
    }


def check_settings(final: BaseSettings, capabilities: SourceCapabilities) -> None:
    """Refuse settings, from -s, scrapyd, an add-on or the spider, that weaken the policy."""
    required = Settings()
    required.setmodule(project)
    required.setdict(platform_settings(capabilities))
    if weakened := list(_weakened(final, required)):
        raise InputError(f"these settings would weaken the crawl policy: {', '.join(weakened)}")


def _weakened(final: BaseSettings, required: BaseSettings) -> Iterator[str]:
    for name in _MUST_BE_KEPT:
        wanted = required[name]
        if (final.getbool(name) if isinstance(wanted, bool) else final[name]) != wanted:
            yield name
    for name in _MAY_ONLY_RISE:
        if not final.getfloat(name) >= required.getfloat(name):
            yield name
    for name in _MAY_ONLY_FALL:
        if not 0 <= final.getfloat(name) <= required.getfloat(name):
            yield name
    if not final.getint("DOWNLOAD_MAXSIZE"):  # 0 means no limit.
        yield "DOWNLOAD_MAXSIZE"
    if required.getbool("AUTOTHROTTLE_ENABLED") and not final.getbool("AUTOTHROTTLE_ENABLED"):
        yield "AUTOTHROTTLE_ENABLED"
    if _enabled(final, "DOWNLOAD_HANDLERS") != _enabled(required, "DOWNLOAD_HANDLERS"):
        yield "DOWNLOAD_HANDLERS"

    for name in ("DOWNLOADER_MIDDLEWARES", "ITEM_PIPELINES", "EXTENSIONS"):
        ours = {path: order for path, order in required[name].items() if order is not None}
        enabled = _enabled(final, name)
        others = [order for path, order in enabled.items() if path not in ours]
        overtaken = _FIRST_OF_POLICY in ours and max(others, default=0) >= ours[_FIRST_OF_POLICY]
        if overtaken or not ours.items() <= enabled.items():
            yield name


def _enabled(settings: BaseSettings, name: str) -> dict[Any, Any]:
    if name == "DOWNLOAD_HANDLERS":
        components = settings.getwithbase(name)
    else:
        components = settings.get_component_priority_dict_with_base(name)
    return {key: value for key, value in components.items() if value is not None}
