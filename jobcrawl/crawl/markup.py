"""The words in a piece of HTML."""

import re
from html import unescape

from lxml import etree

from jobcrawl.domain.crawl.bad_replies import TOO_MANY_ELEMENTS, has_too_many_elements
from jobcrawl.domain.crawl.failures import CollectionError

_PARSER = etree.HTMLParser(encoding="utf-8", remove_comments=True, huge_tree=True)
_BLOCK_EDGE = re.compile(
    r"<(?=/?(?:p|div|br|li|tr|td|th|dt|dd|h[1-6]|section|title|blockquote)[\s/>])", re.IGNORECASE
)
# The parser would drop what follows a pasted document, which a browser shows.
_DOCUMENT_END = re.compile(r"</(?:body|html)\s*>", re.IGNORECASE)


def unescape_html(escaped: str) -> str:
    """`html.unescape`, which calls into Python for each entity: spare it those of the tags."""
    return unescape(escaped.replace("&lt;", "<").replace("&gt;", ">").replace("&quot;", '"'))


def html_to_text(html: str) -> str:
    """One line a block. Inline tags join their text with no space, as a browser shows it."""
    if has_too_many_elements(html):
        raise CollectionError(TOO_MANY_ELEMENTS)
    html = _BLOCK_EDGE.sub("\n<", _DOCUMENT_END.sub("", html))
    root = etree.fromstring(html.encode(errors="replace"), _PARSER)
    if root is None:
        return ""
    etree.strip_elements(root, "script", "style", with_tail=False)
    text = etree.tostring(root, method="text", encoding="unicode")
    return "\n".join(filter(None, map(str.strip, text.split("\n"))))
