"""How much one reply may hold. Parsed, a few megabytes of tiny parts would take gigabytes."""

from jobcrawl.domain.crawl.causes import Cause

MAX_VALUES = 3_000_000
MAX_ELEMENTS = 1_000_000
MAX_ROWS = 100_000
TOO_MANY_ELEMENTS = Cause("too_many_elements", limit=f"{MAX_ELEMENTS:,}")
_ESCAPED_SIGNS = (rb"\u003c", rb"\u003C")  # How some servers write a tag inside JSON.
_BEGINS_NO_VALUE = bytes(byte for byte in range(256) if byte not in b",{[")


def excess_in(body: bytes) -> Cause | None:
    """Counted by punctuation, with nothing parsed, and whatever type the reply claims to be."""
    if len(body) > MAX_VALUES and len(body.translate(None, _BEGINS_NO_VALUE)) > MAX_VALUES:
        return Cause("too_many_values", limit=f"{MAX_VALUES:,}")
    if _may_hold_too_many_tags(body) and _opening_tags(body) > MAX_ELEMENTS:
        return TOO_MANY_ELEMENTS
    return None


def has_too_many_elements(html: str) -> bool:
    """For HTML that came escaped, and so was not counted with its reply."""
    return len(html) > MAX_ELEMENTS and html.count("<") - html.count("</") > MAX_ELEMENTS


def _may_hold_too_many_tags(body: bytes) -> bool:
    """Rules out at a glance the usual large reply: JSON whose HTML is escaped."""
    shortest_tag = len(b"<") if b"<" in body else len(_ESCAPED_SIGNS[0])
    return len(body) > MAX_ELEMENTS * shortest_tag


def _opening_tags(body: bytes) -> int:
    return sum(body.count(sign) - body.count(sign + b"/") for sign in (b"<", *_ESCAPED_SIGNS))
