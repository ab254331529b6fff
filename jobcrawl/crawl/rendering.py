"""Asking for a page as a browser shows it."""

from dataclasses import dataclass

from scrapy import Request

RENDERING = "jobcrawl_rendering"


@dataclass(frozen=True)
class Rendering:
    wait_for: str
    scroll: bool


def rendered(url: str, *, wait_for: str, scroll: bool = False) -> Request:
    """A request whose reply is the page after its scripts have run. It takes `needs_browser`.

    The page fails unless the CSS selector `wait_for` comes to match. With `scroll`, it is scrolled
    to its foot until the matches stop growing, at most `max_pages` times. That does not prove
    that a list has ended: without a total or an end marker, report it as `capped`.
    """
    return Request(url, meta={RENDERING: Rendering(wait_for, scroll)})
