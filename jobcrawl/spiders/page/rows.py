"""The postings that some links on a list page stand for."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from typing import NamedTuple
from urllib.parse import urlsplit

from lxml.html import HtmlElement

from jobcrawl.spiders.page import addresses
from jobcrawl.spiders.page.content import steady, text_of
from jobcrawl.spiders.page.words import WORDS, is_named

_HEADINGS = ("h1", "h2", "h3", "h4", "h5", "h6")
_LONGEST_ID = 400


class Row(NamedTuple):
    id: str
    title: str
    url: str | None
    """None where only a script opens the posting."""
    call: str | None
    """The numbers that such a script is given."""
    box: HtmlElement
    """The largest element round its link that holds no other posting."""


def read_rows(matches: Iterable[HtmlElement], page_url: str, base: str) -> list[Row]:
    """A match is a link, or an element in or round one."""
    links = [(each.xpath("ancestor-or-self::a | .//a[@href]") or [each])[0] for each in matches]
    urls = {link: addresses.resolved(base, link.get("href")) for link in links}
    postings = _by_posting(urls, page_url)
    texts = {link: _link_text(link) for link in urls}
    rows_with = Counter(text for own in postings.values() for text in {texts[each] for each in own})
    postings_in = Counter(
        box
        for own in postings.values()
        for box in {b for each in own for b in each.iterancestors()}
    )
    rows = []
    for key, own in postings.items():
        boxes = list(_boxes(own[0], postings_in))
        telling = (texts[each] for each in own if not 1 < rows_with[texts[each]] == len(postings))
        title = next(filter(None, telling), "") or _row_heading(boxes) or texts[own[0]]
        url = urls[own[0]]
        if url and key == addresses.id_of(url, page_url):
            url = addresses.link_to_keep(url, key)
        rows.append(
            Row(
                (key if isinstance(key, str) else title)[:_LONGEST_ID],
                title,
                url,
                None if url else _call(own[0]),
                boxes[-1],
            )
        )
    return rows


def _by_posting(
    urls: dict[HtmlElement, str | None], page_url: str
) -> dict[object, list[HtmlElement]]:
    """By id, or by the link itself where it shows none."""
    found: dict[object, list[HtmlElement]] = defaultdict(list)
    for link, url in urls.items():
        if url is None:
            call = _call(link)
            found[addresses.parts_of_call(call)[0] if call else link].append(link)
        elif not addresses.is_same_list(url, page_url):
            found[addresses.id_of(url, page_url)].append(link)
    for key, links in list(found.items()):
        # What was left out of the id turns out to be all that tells these postings apart.
        queries = {
            link: urlsplit(url).query if (url := urls[link]) else _call(link) for link in links
        }
        rows = {tuple(link.xpath("ancestor::*[self::li or self::tr][1]")) or link for link in links}
        titles = {_link_text(link) for link in links} - {""}
        if min(len(set(queries.values())), len(rows), len(titles)) > 1:
            for link in found.pop(key):
                found[f"{key}?{queries[link]}"].append(link)
    return found


def _call(link: HtmlElement) -> str | None:
    return addresses.call_of(f"{link.get('href')} {link.get('onclick')} {link.get('data-id')}")


def _boxes(link: HtmlElement, postings_in: Counter[HtmlElement]) -> Iterator[HtmlElement]:
    yield link
    for box in link.iterancestors():
        if postings_in[box] > 1 or box.tag in ("body", "main"):
            return
        yield box
        if box.tag in ("tr", "article") or (box.tag == "li" and _longest_line(box)):
            return


def _link_text(link: HtmlElement) -> str:
    """A link round a whole card is named by the card's heading."""
    return _heading(link) or _telling(text_of(link))


def _row_heading(boxes: list[HtmlElement]) -> str:
    # A parser may close <a href="..."/> at once, and leave its words behind it.
    spilled = "" if len(boxes[0]) or boxes[0].text else _telling(boxes[0].tail or "")
    bold = (_telling(text_of(each)) for each in boxes[-1].iter("strong", "b", "dt"))
    own, *lines = map(_longest_line, boxes)
    return (
        spilled
        or next(filter(None, map(_heading, boxes)), "")
        or max(bold, key=len, default="")
        or next((line for line in lines if line != own), "")
    )


def _heading(box: HtmlElement) -> str:
    named = (each for each in box.xpath(".//*") if is_named(each, "heading"))
    for element in (*box.iterdescendants(*_HEADINGS), *named):
        if text := _heading(element) or _telling(text_of(element)):
            return text
    return ""


def _longest_line(box: HtmlElement) -> str:
    """By its letters, so that a period of dates does not win."""
    lines = map(_telling, box.itertext())
    return max(lines, key=lambda line: sum(map(str.isalpha, line)), default="")


def _telling(text: str) -> str:
    line = " ".join(steady(text).split())
    words = re.sub(r"^\W+|\W+$", "", line)
    return line if words and not WORDS["mere_link"].fullmatch(words) else ""
