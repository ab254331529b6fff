"""What each platform declares, and the operator's permits and downtimes."""

from typing import Any

from sqlalchemy import Connection

from jobcrawl import config, platforms
from jobcrawl.app import acting
from jobcrawl.app.following.service import followers
from jobcrawl.base_spiders.boards import AggregatorSpider
from jobcrawl.domain.crawl.downtime import Downtime
from jobcrawl.domain.errors import InputError, NotFoundError
from jobcrawl.domain.sources.categories import categories_meant
from jobcrawl.domain.text import clean_line
from jobcrawl.store import platforms as store
from jobcrawl.store import sources
from jobcrawl.store.crawl import queue

permits, downtimes = store.load_permits, store.list_downtimes

_EXAMPLE = "백엔드"


def describe_all(db: Connection) -> list[dict[str, Any]]:
    """Who gave a permission is the owner's to know."""
    granted = {name: why if acting.is_owner() else "yes" for name, why in permits(db).items()}
    return [_describe(platform, granted.get(platform.name)) for platform in platforms.every()]


def categories(name: str) -> list[dict[str, str]]:
    platform = platforms.get(name)
    listed = platform.categories if issubclass(platform, AggregatorSpider) else ()
    return [{"code": each.code, "label": each.label} for each in listed]


def example_category(board: type[AggregatorSpider]) -> str:
    """One that this board takes."""
    if len(categories_meant(_EXAMPLE, board.categories)) == 1:
        return _EXAMPLE
    labels = (each.label for each in board.categories if each.code != board.whole_board)
    return next((each for each in labels if len(categories_meant(each, board.categories)) == 1), "")


def permit(db: Connection, name: str, reason: str) -> None:
    """Record the site's permission, and give its sources another go today."""
    acting.require_owner()
    platform, now = platforms.get(name), config.now()
    if not (reason := clean_line(reason)):
        raise InputError("--reason must say who gave the permission, and when", code="missing")
    store.grant_permit(db, platform.name, reason, now)
    for source in sources.of_platform(db, platform.name):
        if source.is_active():
            followers.log(db, source.id, now, "permitted", reason)
            queue.enqueue_afresh(db, source, now)


def revoke(db: Connection, name: str) -> bool:
    acting.require_owner()
    platform = platforms.get(name)
    if not store.revoke_permit(db, platform.name):
        return False
    for source in sources.of_platform(db, platform.name):
        if source.is_active():
            sources.log(db, source.id, config.now(), "permit revoked")
    return True


def add_downtime(
    db: Connection, name: str, start: str, end: str, *, weekly: bool = False, reason: str = ""
) -> tuple[int, Downtime]:
    """Returns its id and its first occurrence."""
    acting.require_owner()
    platform, now = platforms.get(name), config.now()
    downtime = Downtime.parse(start, end, now, weekly=weekly).upcoming(now)
    downtime_id = store.add_downtime(db, platform.name, downtime, clean_line(reason) or None)
    queue.wait_out_downtime(db, now)
    return downtime_id, downtime


def remove_downtime(db: Connection, downtime_id: int) -> None:
    acting.require_owner()
    platform, now = store.remove_downtime(db, downtime_id), config.now()
    if platform is None:
        raise NotFoundError(
            f"there is no downtime {downtime_id}; see `jobcrawl platform downtime list`"
        )
    queue.withdraw_downtime(db, platform, now)


def _describe(platform: platforms.Platform, permit: str | None) -> dict[str, Any]:
    capabilities = platform.capabilities
    policy = capabilities.policy
    return {
        "name": platform.name,
        "source_type": capabilities.source_type,
        "evidence": capabilities.evidence,
        "notice": capabilities.notice,
        "permit": permit,
        "signature_kind": capabilities.signature_kind,
        "gives_deadlines": capabilities.gives_deadlines,
        "structured_fields": list(capabilities.structured_fields),
        "needs_detail": capabilities.needs_detail,
        "needs_browser": capabilities.needs_browser,
        "supports_incremental_since": capabilities.supports_incremental_since,
        "filters_by_keyword": capabilities.filters_by_keyword,
        "min_delay": policy.min_delay,
        "hosts_at_once": policy.hosts_at_once,
        "max_pages": policy.max_pages,
        "max_page_size": policy.max_page_size,
        "detail_budget": policy.detail_budget,
        "allowed": list(policy.allowed),
    }
