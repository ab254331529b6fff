"""Where a list goes on."""

import re
from typing import NamedTuple

from lxml.html import HtmlElement

from jobcrawl.spiders.page import addresses
from jobcrawl.spiders.page.rows import Row
from jobcrawl.spiders.page.words import WORDS, is_named

_ARROWS = (">", "›", "→", "▶", "〉", "»", ">>")
_PAGES_IN_A_BLOCK = 5


class Further(NamedTuple):
    url: str | None = None
    by_script: bool = False
    """There are more postings, and no address to read them at."""


def further(page: HtmlElement, rows: list[Row], number: int, url: str, base: str) -> Further:
    """The next number is preferred, since "next" often jumps ten pages."""
    in_rows = {each for row in rows for each in row.box.iter()}
    controls = [
        each
        for each in page.xpath("//a | //button | //link[@rel='next']")
        if each not in in_rows and not _is_idle(each)
    ]
    number = max(number, addresses.page_number(url) or 0)
    numbered = [each for each in controls if _label(each) == str(number + 1) and _pager(each)]
    onward = sorted(filter(_means_next, controls), key=lambda each: _label(each) in _ARROWS[-2:])
    if not numbered and number % _PAGES_IN_A_BLOCK:
        # Its pager's last number is this page's, so it leads nowhere new.
        onward = [each for each in onward if max(_pager(each), default=0) != number]
    by_script = False
    for control in numbered or onward:
        if (target := addresses.resolved(base, control.get("href"))) is None:
            by_script = True
        elif target != url and _may_follow(control, target, url):
            return Further(target)
    return Further(by_script=by_script)


def _may_follow(control: HtmlElement, target: str, url: str) -> bool:
    """An arrow or 더보기 may as well lead to the news."""
    here, there = addresses.page_number(url), addresses.page_number(target)
    if there is not None:
        return here is None or there > here
    is_vague = _label(control) in _ARROWS or WORDS["load_more"].fullmatch(_label(control))
    return (
        not is_vague or target.partition("?")[0] == url.partition("?")[0] or bool(_pager(control))
    )


def _label(control: HtmlElement) -> str:
    return " ".join(control.text_content().split()).strip("[]")


def _pager(control: HtmlElement) -> list[int]:
    """The page numbers that stand beside it."""
    for box in control.xpath("ancestor::*[position() <= 3]")[::-1]:
        words = [word for text in box.itertext() for word in re.findall(r"\w+", text)]
        numbers = [int(word) for word in words if re.fullmatch(r"\d{1,4}", word)]
        is_alone = numbers == [1] or len(numbers) > 1
        if (
            is_alone
            and len(words) <= len(numbers) + 12
            and not re.search(r"/|of", box.text_content())
        ):
            return numbers
    return []


def _means_next(control: HtmlElement) -> bool:
    labels = (_label(control), *control.xpath("@aria-label | @title | .//img/@alt"))
    words = [re.sub(r"^\W+|[\W\d]+$", "", label) for label in labels]
    return (
        "next" in control.get("rel", "").split()
        or labels[0] in _ARROWS
        or any(WORDS[kind].fullmatch(each) for each in words for kind in ("next_page", "load_more"))
        or any(is_named(each, "next_page") for each in control.xpath(". | parent::li"))
    )


def _is_idle(control: HtmlElement) -> bool:
    """Switched off, or part of a slide show."""
    return (
        bool(control.xpath("@disabled | @hidden | @aria-disabled[. = 'true']"))
        or (control.tag == "a" and not control.xpath("@href | @onclick"))
        or any(is_named(each, "disabled") for each in control.xpath(". | .."))
        or any(is_named(each, "slides") for each in control.xpath(". | .. | ../.."))
    )
