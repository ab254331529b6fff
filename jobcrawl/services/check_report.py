"""Which fields a sample crawl read, and which it did not."""

from typing import Any

from jobcrawl.domain.crawl.capabilities import STRUCTURED_FIELDS, SourceCapabilities
from jobcrawl.domain.fields.deadline import DeadlineState
from jobcrawl.domain.text import clean_line
from jobcrawl.engine.redaction import redact
from jobcrawl.engine.standalone import Outcome
from jobcrawl.items import PostingItem

_ON_EVERY_PLATFORM = ("title", "url", "company")
_LONGEST_EXAMPLE = 70
_MOST_ERRORS = 10


def report(sample: Outcome, capabilities: SourceCapabilities) -> dict[str, Any]:
    expected = {*_ON_EVERY_PLATFORM, *capabilities.structured_fields}
    if capabilities.gives_deadlines:
        expected.add("deadline")
    # The one with its detail goes first, so that the examples are of one posting where they can be.
    items = sorted(sample.items, key=lambda item: item.detail_read_at is None)
    names = (*_ON_EVERY_PLATFORM, "deadline", *STRUCTURED_FIELDS) if items else ()
    unparsed = (item.deadline_text for item in items if _is_unparsed(item) and item.deadline_text)
    errors = sample.unread if sample.coverage.is_normal else [str(sample.error), *sample.unread]
    return {
        "ok": not errors,
        "errors": errors[:_MOST_ERRORS],
        "requests": sample.stats.get("downloader/response_count", 0),
        "postings": len(items),
        "details": sample.stats.get("details/fetched", 0),
        "fields": [_field(name, items, expected=name in expected) for name in names],
        "unparsed_deadlines": list(dict.fromkeys(map(_excerpt, unparsed)))[:_MOST_ERRORS],
    }


def _field(name: str, items: list[PostingItem], *, expected: bool) -> dict[str, Any]:
    values = [value for item in items if (value := _value(item, name))]
    return {
        "field": name,
        "status": "read" if values else "not_read" if expected else "not_offered",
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
            return item.body_text
    value: str | None = getattr(item, name)
    return value


def _is_unparsed(item: PostingItem) -> bool:
    return item.deadline_state == DeadlineState.UNPARSED


def _excerpt(text: str) -> str:
    line = clean_line(redact(text))
    return line if len(line) <= _LONGEST_EXAMPLE else line[: _LONGEST_EXAMPLE - 1] + "…"
