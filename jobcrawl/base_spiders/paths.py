"""Finding a value by its path: JMESPath in JSON, and CSS or XPath in HTML."""

import re
from collections.abc import Callable
from functools import cache
from typing import Any

import jmespath
from jmespath.exceptions import JMESPathTypeError
from parsel import Selector

from jobcrawl.base_spiders.reading import dig
from jobcrawl.domain.text import clean_line

_KEYS_ONLY = re.compile(r"\w+(\.\w+)*", re.ASCII)
_XPATH = re.compile(r"\(*(\.?/|\.\.|@|[\w-]+::(?!text|attr))")


def find(node: Any, path: str, *, markup: bool = False) -> Any:
    """The value in JSON, or None. In HTML it is a list: the text, or the markup, of each match."""
    if not isinstance(node, Selector):
        return _json_path(path)(node)
    matches = select(node, path)
    if markup:
        return matches.getall() or None
    texts = (
        each.root if isinstance(each.root, str) else each.xpath("string()").get()
        for each in matches
    )
    return [text for each in texts if (text := clean_line(each or ""))] or None


def find_one(node: Any, path: str) -> Any:
    found = find(node, path)
    return next(iter(found), None) if isinstance(found, list) else found


def select(node: Selector, path: str) -> Any:
    return node.xpath(path) if _XPATH.match(path) else node.css(path)


@cache
def _json_path(path: str) -> Callable[[Any], Any]:
    if _KEYS_ONLY.fullmatch(path):  # Most are, and the library takes ten times as long over them.
        keys = path.split(".")
        return lambda node: dig(node, *keys)
    expression = jmespath.compile(path)
    list_path, projects, _ = path.rpartition("[].")

    def search(node: Any) -> Any:
        try:
            found = expression.search(node)
        except JMESPathTypeError:
            return None
        # A list whose items have changed their shape is unread, and not empty.
        is_unread = (
            found == [] and projects and _KEYS_ONLY.fullmatch(list_path) and find(node, list_path)
        )
        return None if is_unread else found

    return search
