"""How much one reply may hold. Parsed, a few megabytes of tiny parts would take gigabytes."""

from jobcrawl.domain.crawl.causes import Cause

MAX_VALUES = 3_000_000
MAX_ELEMENTS = 1_000_000
MAX_ROWS = 100_000
TOO_MANY_ELEMENTS = Cause("too_many_elements", limit=f"{MAX_ELEMENTS:,}")


def excess_in(body: bytes) -> Cause | None:
    """Counted by punctuation, with nothing parsed, and whatever type the reply claims to be."""
    if len(body) > MAX_VALUES and sum(map(body.count, (b",", b"{", b"["))) > MAX_VALUES:
        return Cause("too_many_values", limit=f"{MAX_VALUES:,}")
    if len(body) > MAX_ELEMENTS and _opening_tags(body) > MAX_ELEMENTS:
        return TOO_MANY_ELEMENTS
    return None


def has_too_many_elements(html: str) -> bool:
    """For HTML that came escaped, and so was not counted with its reply."""
    return len(html) > MAX_ELEMENTS and html.count("<") - html.count("</") > MAX_ELEMENTS


def _opening_tags(body: bytes) -> int:
    # The last two are how some servers write a tag inside JSON.
    return sum(
        body.count(sign) - body.count(sign + b"/") for sign in (b"<", rb"\u003c", rb"\u003C")
    )
