"""What a crawl's outcome shows of its spider: which fields it read, and what is wrong."""

from enum import StrEnum, auto
from typing import Any

from jobcrawl.crawl.redaction import redact
from jobcrawl.crawl.standalone import Outcome
from jobcrawl.domain.crawl.capabilities import STRUCTURED_FIELDS
from jobcrawl.domain.errors import Cause
from jobcrawl.domain.facts.deadline import DeadlineState
from jobcrawl.domain.text import clean_line
from jobcrawl.items import PostingItem
from jobcrawl.platforms import Platform

_ON_EVERY_PLATFORM = ("title", "url", "company")
_LONGEST_EXAMPLE = 70
_MOST_ERRORS = 10
# A sample stops early, as some sites do, with nothing wrong.
_HARMLESS = ("page_cap", "site_cap")
# These say nothing of whether the spider works.
_OBSTACLES = (
    *("robots_forbids", "robots_delay", "host_paused"),
    *("no_key", "quota_spent", "no_browser", "no_sandbox"),
)


class Verdict(StrEnum):
    FAILED = auto()
    NOT_CHECKED = auto()
    EMPTY = auto()
    OK = auto()


def findings(outcome: Outcome, platform: Platform) -> dict[str, Any]:
    # The one with its detail goes first, so that the examples are of one posting where they can be.
    items = sorted(outcome.items, key=lambda item: item.detail_read_at is None)
    declared = _declared(platform)
    names = (*_ON_EVERY_PLATFORM, "deadline", *STRUCTURED_FIELDS) if items else ()
    fields = [_field(name, items, is_declared=name in declared) for name in names]
    # The detail of a closed posting may say only that.
    has_detail = any(item.detail_read_at and not item.marked_closed for item in items)
    required = _required(platform, has_detail=has_detail)
    unread = [
        each["field"] for each in fields if each["field"] in required and not each["postings"]
    ]
    unparsed = (item.deadline_text for item in items if _is_unparsed(item) and item.deadline_text)

    cause = Cause.of(outcome.error) if outcome.error else None
    errors = [str(cause)] if cause and cause.code not in _HARMLESS else []
    errors += [f"no posting has its {', '.join(unread)}"] if unread else []
    errors += outcome.unread
    if cause and cause.code in _OBSTACLES:
        verdict = Verdict.NOT_CHECKED
    else:
        verdict = Verdict.FAILED if errors else Verdict.OK if items else Verdict.EMPTY
    return {
        "ok": not errors,
        "verdict": verdict,
        "errors": errors[:_MOST_ERRORS],
        "requests": outcome.stats.get("downloader/response_count", 0),
        "pages": outcome.stats.get("list/pages", 0),
        "postings": len(items),
        "details": outcome.stats.get("details/fetched", 0),
        "fields": fields,
        "unparsed_deadlines": list(dict.fromkeys(map(_excerpt, unparsed)))[:_MOST_ERRORS],
    }


def without_a_crawl(platform: Platform, verdict: Verdict, reason: str) -> dict[str, Any]:
    return findings(Outcome(error=redact(reason)), platform) | {"verdict": verdict}


def _declared(platform: Platform) -> set[str]:
    deadline = ("deadline",) if platform.capabilities.gives_deadlines else ()
    return {*_ON_EVERY_PLATFORM, *deadline, *platform.capabilities.structured_fields}


def _required(platform: Platform, *, has_detail: bool) -> set[str]:
    """With no detail in hand, only what the rows alone are known to hold can be missed."""
    required = _declared(platform) - set(platform.capabilities.optional_fields)
    if has_detail or not platform.capabilities.needs_detail:
        return required
    in_rows, in_detail = (
        set(getattr(getattr(platform, name, None), "declared", ()))
        for name in ("fields", "detail_fields")
    )
    return required & (in_rows - in_detail)


def _field(name: str, items: list[PostingItem], *, is_declared: bool) -> dict[str, Any]:
    values = [value for item in items if (value := _value(item, name))]
    return {
        "field": name,
        "status": "read" if values else "not_read" if is_declared else "not_offered",
        "postings": len(values),
        "example": _excerpt(values[0]) if values else None,
    }


def _value(item: PostingItem, name: str) -> str | None:
    match name:
        case "deadline" if item.deadline_at:
            return f"{item.deadline_text} -> {item.deadline_at:%Y-%m-%d %H:%M %z}"
        case "deadline":
            return "always open" if item.deadline_state == DeadlineState.OPEN_ENDED else None
        case "pay":
            amounts = "-".join(f"{each:.0f}" for each in (item.pay_min, item.pay_max) if each)
            return amounts and f"{amounts} {item.pay_currency or ''}"
        case "tags":
            return ", ".join(item.tags or ())
        case "body":
            return item.body_text or ("a picture" if item.is_picture else None)
    value: str | None = getattr(item, name)
    return value


def _is_unparsed(item: PostingItem) -> bool:
    return item.deadline_state == DeadlineState.UNPARSED


def _excerpt(text: str) -> str:
    line = clean_line(redact(text))
    return line if len(line) <= _LONGEST_EXAMPLE else line[: _LONGEST_EXAMPLE - 1] + "…"
