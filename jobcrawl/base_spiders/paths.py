"""Finding values in a reply: by JMESPath in JSON, and by CSS or XPath in HTML."""

import json
import re
from collections.abc import Iterable
from functools import lru_cache
from typing import Any

import jmespath
from jmespath.exceptions import JMESPathTypeError
from parsel import Selector
from scrapy.http import TextResponse

from jobcrawl.domain.text import clean_line

_KEYS_ONLY = re.compile(r"\w+(\.\w+)*", re.ASCII)
_NAMES_SHOWN = 30
_XPATH = re.compile(r"\(*(\.?/|\.\.|@|[\w-]+::(?!text|attr))")

_compiled = lru_cache(maxsize=4096)(jmespath.compile)


def find(node: Any, path: str, *, markup: bool = False) -> Any:
    """The value in JSON, or None. In HTML it is a list: the text, or the markup, of each match."""
    if not isinstance(node, Selector):
        return _search(node, path)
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


def contents_of(node: Any) -> str:
    """For an error's message: an object's keys, or the classes in some HTML."""
    if isinstance(node, Selector):
        kind, names = "classes", " ".join(node.xpath(".//@class").getall()).split()
    else:
        kind, names = "keys", list(node) if isinstance(node, dict) else []
    distinct = list(dict.fromkeys(names))
    shown = ", ".join(distinct[:_NAMES_SHOWN]) + ("…" if distinct[_NAMES_SHOWN:] else "")
    return f"the {kind} {shown}" if distinct else f"no {kind}"


def keys_of(path: str) -> list[str] | None:
    """The keys that a path of nothing else goes through."""
    if path == "@":
        return []
    return path.split(".") if _KEYS_ONLY.fullmatch(path) else None


def _search(node: Any, path: str) -> Any:
    try:
        found = _compiled(path).search(node)
    except JMESPathTypeError:
        return None
    # A list whose items have changed their shape is unread, and not empty.
    if found == [] and _KEYS_ONLY.fullmatch(list_path := path.rpartition("[].")[0]):
        return None if _search(node, list_path) else found
    return found


def dig(value: Any, *path: str | int) -> Any:
    """`value[a][b]...`, or None where the path breaks off."""
    try:
        for step in path:
            value = value[step]
    except (LookupError, TypeError):
        return None
    return value


def texts(items: Any, *path: str | int) -> list[str] | None:
    """The text at `path` in each item; None when `items` is no list of things that have one."""
    if not isinstance(items, list):
        return None
    found = [text for item in items if isinstance(text := dig(item, *path), str)]
    return found if found or not items else None


def joined(parts: Iterable[Any] | None, separator: str = "; ") -> str | None:
    """The distinct parts that are text and not blank, joined; None when there are none."""
    kept = (part.strip() for part in parts or () if isinstance(part, str))
    return separator.join(dict.fromkeys(filter(None, kept))) or None


def read_count(value: object) -> int | None:
    """A count such as 1609 or "1,609"; None when the site gives none."""
    return None if value is None else int(str(value).replace(",", ""))


def next_data(response: TextResponse) -> Any:
    """The JSON from which the server rendered a page."""
    script = response.css("script#__NEXT_DATA__::text").get()
    if script is None:
        raise ValueError("the page has no __NEXT_DATA__")
    return json.loads(script)
