"""Taking out of a body what a browser would not show, such as keywords meant for a search."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import chain
from typing import Any

from lxml import etree

from jobcrawl.domain.crawl.files import NEARLY_NO_LETTERS

Element = Any
"""lxml's stubs do not know its HTML elements."""

_ZERO = r"(0++\.?|\.0)0*+[a-z%]*"
_LONGEST_STYLE = 2_000
_FAR = r"-\d{4,}(\.\d+)?(px|r?em|pt)|-\d{3}r?em"


def _declares(*declarations: str) -> re.Pattern[str]:
    return re.compile(rf";({'|'.join(declarations)})(?=;)")


# A script may undo these, so a page whose whole job lies behind them is believed.
_SWITCHED_OFF = _declares("display:none", "visibility:(hidden|collapse)")
_CLEAR = _declares(f"opacity:{_ZERO}")
_FADES_IN = _declares("(transform|transition|animation)[^;]*")
_OFF_SCREEN = _declares(
    f"(left|top|right|text-indent|margin-left|margin-top):({_FAR})",
    r"clip:rect\(([01](px)?,?){4}\)",
)
_FLAT = _declares(f"(max-)?(height|width):({_ZERO}|1px)")
_CLIPPED = _declares("overflow(-[xy])?:(hidden|clip)")
_PADDED = _declares(r"padding(-top|-bottom)?:[\d.]+%")  # A box that takes its picture's shape.
_NO_LETTERS = _declares(f"font(-size)?:({_ZERO}|(0?\\.\\d+|1)p[xt])(/[^;]*)?")
_OWN_LETTERS = _declares(r"font(-size)?:[^;]*(\dp[xt]|\drem|\dvw|small|medium|large)[^;]*")
_MAY_HIDE = re.compile(
    r"hidden|:\s*(none|collapse|clip|rect|-\d{3})|opacity|font(-size)?\s*:\s*(0|1p|\.)"
)
_STYLES: Any = etree.XPath("/descendant::*/@style | /descendant::style/text()", smart_strings=False)
_HIDDEN = etree.XPath("/descendant::*/@hidden")
_PANEL = re.compile(r"(?<![a-z])(tabs?(?!l)|accordi|collaps|toggle|fold|faq)", re.IGNORECASE)
_AT_RULE = re.compile(r"@[^{};@]*\{(?:[^{}]*\{[^{}]*\})*[^{}]*\}")
_OPENERS = "//@aria-controls | //@data-target | //@data-bs-target | //@href[starts-with(., '#')]"
_NAME = re.compile(r"[.#][\w-]+")
_HEADING = re.compile(
    "담당업무|주요업무|자격요건|지원자격|Responsibilities|Qualifications|Requirements"
)


def may_hide_text(root: Element) -> bool:
    """Most bodies cannot, and are spared the walk."""
    styles = " ".join(_STYLES(root)).lower()
    return bool(_MAY_HIDE.search(styles) or _HIDDEN(root))


def drop_hidden(root: Element) -> bool:
    """Returns whether any words were dropped."""
    page, before = _Page(root), _words(root)
    switched_off = []
    unvisited = [(root, False)]
    while unvisited:
        element, has_no_letters = unvisited.pop()
        style = page.style_of(element)
        is_off = _is_switched_off(style) or element.get("hidden") is not None
        if element is not root and _OFF_SCREEN.search(style):
            element.clear(keep_tail=True)
            continue
        if is_off and not page.can_open(element) and not page.is_all_in(element):
            switched_off.append(element)
            continue
        # Layouts set a size of 0 round their pictures, and a real one again on their words.
        if has_no_letters and (_OWN_LETTERS.search(style) or element.get("class")):
            has_no_letters = False
        if has_no_letters := has_no_letters or bool(_NO_LETTERS.search(style)):
            element.text = None
            for child in element:
                child.tail = None
        unvisited += ((child, has_no_letters) for child in element.iterchildren("*"))
    for element in _not_of_the_job(root, switched_off):
        element.clear(keep_tail=True)
    return _words(root) != before


def _is_switched_off(style: str) -> bool:
    return bool(
        _SWITCHED_OFF.search(style)
        or (_CLEAR.search(style) and not _FADES_IN.search(style))
        or (_FLAT.search(style) and _CLIPPED.search(style) and not _PADDED.search(style))
    )


class _Page:
    def __init__(self, root: Element) -> None:
        self._whole = _content(root)
        self._styles = dict(_plain_rules("".join(root.xpath("//style/text()"))))
        self._targets = {
            name.lstrip("#") for value in root.xpath(_OPENERS) for name in value.split()
        }

    def style_of(self, element: Element) -> str:
        """As ";name:value;", where the last value of each name has won."""
        names = (
            *(f".{each}" for each in element.get("class", "").split()),
            f"#{element.get('id')}",
        )
        written = ";".join(
            (*(self._styles.get(name, "") for name in names), element.get("style", ""))
        )[:_LONGEST_STYLE]
        plain = re.sub(r"\s|!important", "", written.lower())
        values = dict(each.partition(":")[::2] for each in plain.split(";"))
        return "".join(f";{name}:{value}" for name, value in values.items()) + ";"

    def can_open(self, element: Element) -> bool:
        """Whether it is a tab or a fold, which a click would show."""
        return (
            element.get("id") in self._targets
            or element.get("role") == "tabpanel"
            or element.get("hidden") == "until-found"
            or any(
                _PANEL.search(f"{each.get('class', '')} {each.get('id', '')}")
                for each in (element, element.getparent())
                if each is not None
            )
        )

    def is_all_in(self, element: Element) -> bool:
        """Sites hide a whole body until it has loaded."""
        return _content(element) == self._whole


def _plain_rules(sheet: str) -> Iterator[tuple[str, str]]:
    """Of a class or an id that no other rule names, and so none can overrule."""
    mentions = Counter(_NAME.findall(sheet))
    for rule in _AT_RULE.sub("", sheet).split("}"):
        selectors, _, declarations = rule.partition("{")
        for name in map(str.strip, selectors.split(",")):
            if mentions[name] == 1:
                yield name, declarations[:_LONGEST_STYLE]


def _not_of_the_job(root: Element, hidden: list[Element]) -> list[Element]:
    """All of them, unless what is left lacks the description that they hold."""
    letters, pictures = _content(root)
    parts = [_content(each) for each in hidden]
    behind = sum(each[0] for each in parts)
    if letters - behind < NEARLY_NO_LETTERS:
        if pictures > sum(each[1] for each in parts):
            return hidden
        if behind == letters or behind >= NEARLY_NO_LETTERS:
            return []
    found = [_HEADING.findall(_words(each)) for each in hidden]
    shown = Counter(_HEADING.findall(_words(root))) - Counter(chain.from_iterable(found))
    return [each for each, own in zip(hidden, found, strict=True) if set(own) <= set(shown)]


def _content(element: Element) -> tuple[int, int]:
    return len(_words(element)), sum(1 for _ in element.iter("img"))


def _words(element: Element) -> str:
    shown = element.xpath(".//text()[not(parent::style or parent::script or parent::title)]")
    return "".join("".join(shown).split())
