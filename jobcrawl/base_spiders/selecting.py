"""Reading the text and the counts in an HTML page."""

from parsel import Selector

from jobcrawl.domain.text import clean_line


def texts_at(node: Selector, css: str) -> list[str]:
    """The text of each match that has any. Inline tags add no spaces to it."""
    return [text for each in node.css(css).xpath("string()") if (text := clean_line(each.get()))]


def text_at(node: Selector, css: str) -> str | None:
    return next(iter(texts_at(node, css)), None)


def read_count(value: object) -> int | None:
    """A count such as 1609 or "1,609"; None when the site gives none."""
    return None if value is None else int(str(value).replace(",", ""))
