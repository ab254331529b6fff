"""Finding a value by its path: JMESPath in JSON, and CSS or XPath in HTML."""

import re
from collections.abc import Callable, Iterator
from functools import cache
from typing import Any, NamedTuple

import jmespath
from jmespath.exceptions import JMESPathTypeError
from jmespath.visitor import TreeInterpreter
from parsel import Selector

from jobcrawl.base_spiders.reading import dig
from jobcrawl.domain.text import clean_line

_KEYS_ONLY = re.compile(r"\w+(\.\w+)*", re.ASCII)
_JMESPATH = TreeInterpreter()  # Its own `search` would build one for every row.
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
    if not isinstance(node, Selector) and (projection := _projection(path)):
        return next(projection.values(node), None)  # Later rows need not be parsed.
    found = find(node, path)
    return next(iter(found), None) if isinstance(found, list) else found


def select(node: Selector, path: str) -> Any:
    return node.xpath(path) if _XPATH.match(path) else node.css(path)


def keys_of(path: str) -> list[str] | None:
    """The keys that a path of nothing else goes through."""
    if path == "@":
        return []
    return path.split(".") if _KEYS_ONLY.fullmatch(path) else None


class _Projection(NamedTuple):
    """A path such as `offices[].name`."""

    to_list: list[str]
    in_item: list[str]

    def values(self, node: Any) -> Iterator[Any]:
        items = dig(node, *self.to_list)
        for item in items if isinstance(items, list) else ():
            for each in item if isinstance(item, list) else (item,):
                if (value := dig(each, *self.in_item)) is not None:
                    yield value

    def search(self, node: Any) -> list[Any] | None:
        """A list whose items have changed their shape is unread, and not empty."""
        return list(self.values(node)) or ([] if dig(node, *self.to_list) == [] else None)


@cache
def _projection(path: str) -> _Projection | None:
    to_list, projects, in_item = path.partition("[].")
    if projects and _KEYS_ONLY.fullmatch(to_list) and _KEYS_ONLY.fullmatch(in_item):
        return _Projection(to_list.split("."), in_item.split("."))
    return None


@cache
def _json_path(path: str) -> Callable[[Any], Any]:
    """Most paths are of two simple kinds, over which the library takes ten times as long."""
    if (keys := keys_of(path)) is not None:
        return lambda node: dig(node, *keys)
    if projection := _projection(path):
        return projection.search
    expression = jmespath.compile(path).parsed
    list_path, projects, _ = path.rpartition("[].")

    def search(node: Any) -> Any:
        try:
            found = _JMESPATH.visit(expression, node)
        except JMESPathTypeError:
            return None
        is_unread = (
            found == [] and projects and _KEYS_ONLY.fullmatch(list_path) and find(node, list_path)
        )
        return None if is_unread else found

    return search
