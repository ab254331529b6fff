"""The words in a piece of HTML, and what a browser shows of a body."""

import re
from html import unescape
from typing import NamedTuple

from lxml import etree
from lxml.html import HTMLParser

from jobcrawl.crawl.hidden_text import Element, drop_hidden, may_hide_text
from jobcrawl.domain.crawl.bad_replies import TOO_MANY_ELEMENTS, has_too_many_elements
from jobcrawl.domain.crawl.failures import CollectionError
from jobcrawl.domain.crawl.files import Link
from jobcrawl.domain.text import clean_text

_PARSER = HTMLParser(encoding="utf-8", remove_comments=True, huge_tree=True)
_BLOCK_EDGE = re.compile(
    rb"<(?=/?(?:p|div|br|li|tr|td|th|dt|dd|h[1-6]|section|title|blockquote)[\s/>])", re.IGNORECASE
)
# The parser would drop what follows a pasted document, which a browser shows.
_DOCUMENT_END = re.compile(rb"</(?:body|html)\s*>", re.IGNORECASE)
_ICON_SIZE = re.compile(r"\s*[0-4]?\d(px)?\s*")


class Body(NamedTuple):
    html: str
    text: str
    pictures: list[str]
    links: list[Link]


def unescape_html(escaped: str) -> str:
    """`html.unescape`, which calls into Python for each entity: spare it those of the tags."""
    return unescape(escaped.replace("&lt;", "<").replace("&gt;", ">").replace("&quot;", '"'))


def html_to_text(html: str) -> str:
    """One line a block. Inline tags join their text with no space, as a browser shows it."""
    root = _parsed(html)
    return "" if root is None else _text(root)


def read_body(html: str) -> Body:
    """Without the words that a browser would not show."""
    if (root := _parsed(html)) is None:
        return Body(html, "", [], [])
    if may_hide_text(root) and drop_hidden(root):
        html = clean_text(etree.tostring(root, method="html", encoding="unicode"))
    addresses = (
        each.get("data-src") or each.get("src") for each in root.iter("img") if not _is_icon(each)
    )
    links = [Link(each.get("href", ""), each.text_content()) for each in root.iter("a")]
    return Body(html, _text(root), list(filter(None, addresses)), links)


def _is_icon(picture: Element) -> bool:
    return any(_ICON_SIZE.fullmatch(picture.get(side, "")) for side in ("width", "height"))


def _parsed(html: str) -> Element:
    if has_too_many_elements(html):
        raise CollectionError(TOO_MANY_ELEMENTS)
    whole = _DOCUMENT_END.sub(b"", html.encode(errors="replace"))
    return etree.fromstring(_BLOCK_EDGE.sub(b"\n<", whole), _PARSER)


def _text(root: Element) -> str:
    etree.strip_elements(root, "script", "style", with_tail=False)
    text = etree.tostring(root, method="text", encoding="unicode")
    return "\n".join(filter(None, map(str.strip, text.split("\n"))))
