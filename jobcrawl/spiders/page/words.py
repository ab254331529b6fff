"""The words by which the parts of a page are told apart."""

import re
import tomllib
from pathlib import Path

from lxml.html import HtmlElement

_LISTS = tomllib.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8"))
WORDS = {name: re.compile("|".join(each), re.I | re.M) for name, each in _LISTS.items()}
_NAME_PART = re.compile(r"[A-Z]?[a-z]+|[A-Z]+")


def is_named(element: HtmlElement, kind: str) -> bool:
    """Whether a word of its class or id is in that list: job-title, jobTitle."""
    names = f"{element.get('class', '')} {element.get('id', '')}"
    return any(map(WORDS[kind].fullmatch, _NAME_PART.findall(names)))


def squeezed(text: str) -> str:
    return "".join(text.split()).casefold()
