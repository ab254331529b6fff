"""What each line of a posting could be, in a table or a list of positions (모집부문)."""

import re
from collections.abc import Iterator
from enum import StrEnum, auto
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from jobcrawl.domain.facts.places import place_named
from jobcrawl.domain.facts.roles import Role, read_roles
from jobcrawl.domain.facts.word_lists import Phrases, lower, read_word_lists, spelling_key

POSITION_LISTS = read_word_lists("positions")
_MOST_LINES, _LONGEST_LINE, _LONGEST_NAME, _LONGEST_CELL = 1500, 300, 50, 40
_MOST_WORDS = 4


class Label(StrEnum):
    """The lists of `words/positions.ini`, which explains them."""

    NAMES = auto()
    DUTIES = auto()
    ASKED = auto()
    WISHES = auto()
    PLACE = auto()
    COUNT = auto()
    GROUPS = auto()
    MAJORS = auto()
    COLUMNS = auto()
    COMMON = auto()
    END = auto()


_LABELS = Phrases((phrase, each) for each in Label for phrase in POSITION_LISTS["labels"][each])
_WORDS = POSITION_LISTS["words"]
_CELL_WORDS = frozenset(_WORDS["cells"] + _WORDS["buttons"])
_GROUPS = frozenset(map(spelling_key, _WORDS["groups"]))
_OWNER = re.compile(r"^\S+의 ")
_MARKER = re.compile(
    r"(?:(?:\d\d?|[가나다라마바사아자차])[.)](?!\d)|\(\d\d?\)|[①-⑳]|[^\w(\s]|ㆍ|[ㅇo](?= )|\s)*"
)
_BULLETS = frozenset("-–ㆍ·•∙‧・*※>⇒→└ㅇo°◦")
_CLOSERS = " :：)]】>》〉"
_BETWEEN_LABELS = re.compile(r"(?:[\s/&|·ㆍ,()\[\]]|및)*")
_AFTER_A_LABEL = re.compile(r"\s*(?:\([^()]*\)\s*[:：]|[:：\]】>|)]|[-ㆍ·•])[\s:]*")
_SPACED_OUT = re.compile(r"(?<![가-힣])[가-힣](?: +[가-힣])+(?![가-힣])")
_COUNT = r"(?:총\s?|각\s?)?(?<![\d,])(?:\d{1,3}|[o○◯ㅇn]{1,3})\s?명(?![가-힣])"
_CAREER = (
    r"(?:신입|경력|인턴)(?:직|사원)?(?:\s?무관)?(?![가-힣])|무관(?![가-힣])"
    r"|\d\d?\s?년?\s?(?:[~-]\s?\d\d?\s?)?년차?\s?(?:이상|이하)?(?![가-힣])"
    r"|\d\d?(?:\+|-\d\d?)? years|entry.level|new grad(?:uate)?s?"
)
_CELL = re.compile(rf"(?<![가-힣a-z])(?:(?P<count>{_COUNT})|(?P<career>{_CAREER}))")
_END_OF_NAME = re.compile(r"\s*(?:[:：|\t]|\s{2}| [-ㆍ·•])")
_ASKS = re.compile(
    "|".join(map(re.escape, _WORDS["asking"]))
    + r"|(?:[다요분함음]|[\s상사]자|이수|기사\))[.!]?$|@|http"
)
_CUT_SHORT = re.compile(r"(?:[,/~]|\s및|[을를]|위한|대한|통한)$")
_STAGE = re.compile(r"(?:대졸 ?)?(신입|경력|인턴) ?(?:직원?|사원)? ?(?:모집|채용|부문)?\W*")
_ASIDE = re.compile(r"\([^()]*\)")


class Line(NamedTuple):
    whole: str
    marker: str
    """The kind of bullet or number that it starts with."""
    labels: tuple[Label, ...]
    text: str
    """What follows the marker and the labels."""
    name: str
    """The start of the text, if that could be a position's name."""
    has_count: bool
    has_career: bool
    is_cell: bool
    """It holds only a head count, years, places or the like."""
    asks: bool
    """It reads as a requirement or a sentence."""

    @property
    def is_bullet(self) -> bool:
        return self.marker[:1] in _BULLETS

    @property
    def is_heading(self) -> bool:
        return bool(self.labels) and not self.text

    @property
    def is_bare(self) -> bool:
        return bool(self.name) and not (self.labels or self.is_bullet)

    @property
    def could_stand_alone(self) -> bool:
        """It would pass for a name with nothing beside it."""
        words = _ASIDE.sub("", self.text).split()
        is_short = 0 < len(words) <= _MOST_WORDS and ":" not in self.text
        return is_short and not self.asks and not words[-1].endswith(tuple(_WORDS["doing"]))

    @property
    def lists_several(self) -> bool:
        """As "영업 2명, 재무(신입) 1명" does."""
        text = self.text.replace(" / ", ", ")
        pieces = _ASIDE.sub(lambda aside: aside[0].replace(",", ""), text).split(",")
        return sum(bool(_CELL.search(lower(each))) for each in pieces) > 1

    @property
    def is_a_team(self) -> bool:
        return _ASIDE.sub("", self.text).strip().endswith(tuple(_WORDS["teams"]))

    @property
    def is_a_group(self) -> bool:
        return self.is_a_team or spelling_key(_ASIDE.sub("", self.name)) in _GROUPS

    @property
    def stage(self) -> str:
        """신입, 경력 or 인턴, if it says no more."""
        found = _STAGE.fullmatch(_ASIDE.sub("", self.text))
        return found[1] if found else ""

    @property
    def is_majors(self) -> bool:
        return set(re.findall(r"\w+", self.text)) <= set(_WORDS["majors"])

    @property
    def head(self) -> "Line":
        return _read(self.whole.partition(":")[0])

    @property
    def members(self) -> str:
        """The names in "신입 : 영업" or "경영지원 : 인사, 재무"."""
        head, tail = self.head, _read(self.whole.partition(":")[2])
        least = 1 if head.stage and not tail.has_career else 2
        is_a_list = (head.stage or head.is_a_group) and not tail.asks
        named = sum(bool(read_roles(each)) for each in tail.text.split(",")) if is_a_list else 0
        return tail.text if named >= least else ""

    @property
    def is_button(self) -> bool:
        return self.text in _WORDS["buttons"]

    @property
    def is_whole_row(self) -> bool:
        return (self.has_count or self.has_career) and len(_ASIDE.sub("", self.text).split()) > 3

    @property
    def is_place(self) -> bool:
        return self.is_cell and any(map(_is_place, re.findall(r"\w+", self.text)))

    @property
    def roles(self) -> set[Role]:
        return {role.value for role in read_roles(self.name)}


def read_lines(text: str) -> list[Line]:
    lines = list(map(_read, _unbroken(text.split("\n")[:_MOST_LINES])))
    in_header = False
    for index, (line, following) in enumerate(pairwise(lines)):
        # Elsewhere 경력 is what a cell says.
        if in_header and line.whole == "경력" and following.is_heading:
            lines[index] = following._replace(whole=line.whole, labels=(Label.COLUMNS,))
        else:
            in_header = line.is_heading and (in_header or Label.NAMES in line.labels)
    return lines


def _unbroken(lines: list[str]) -> Iterator[str]:
    """A narrow cell breaks its text over lines."""
    held = ""
    for line in filter(None, map(str.strip, lines)):
        if held and len(held) < _LONGEST_LINE and _goes_on(held, line):
            held = f"{held} {line}"
            continue
        yield from [held] if held else []
        held = line
    yield from [held] if held else []


def _goes_on(start: str, line: str) -> bool:
    if len(start + line) <= 4 and _LABELS.named(start + line):
        return True
    if _read(start).is_heading:
        return False
    is_an_end = line in _WORDS["persons"] or (line[0] == "(" and not _read(line).labels)
    is_cut = start.count("(") > start.count(")") or bool(_CUT_SHORT.search(start))
    return line == "~" or (not _read(line).marker and (is_an_end or is_cut))


@lru_cache(maxsize=16384)
def _read(whole: str) -> Line:
    whole = whole[:_LONGEST_LINE]
    start = marker.end() if (marker := _MARKER.match(whole)) else 0
    labels, text = _labelled(whole[start:])
    lowered = lower(text)
    cells = list(_CELL.finditer(lowered))
    is_cell = _is_cell(lowered)
    # "(신입) 생산" and "청년인턴_간호" begin with their cells, and "회계(신입)" ends with its own.
    ends = (each.start() for each in cells if not lowered.startswith("_", each.end()))
    name_end = next((end for end in ends if end > 1), len(text))
    name = _END_OF_NAME.split(text[:name_end])[0].strip(" [/-_#]】>》〉").rstrip("( ")
    name = name.rpartition("(")[0].strip() if name.count("(") > name.count(")") else name
    asks = bool(_ASKS.search(_ASIDE.sub("", text).strip())) or text.endswith("우대)")
    is_name = 1 < len(name) <= _LONGEST_NAME and not (is_cell or _ASKS.search(_ASIDE.sub("", name)))
    return Line(
        whole,
        re.sub(r"\d+|[가-힣①-⑳]", "1", whole[:start].replace(" ", "")),
        labels,
        text,
        name if is_name else "",
        has_count=any(cell["count"] for cell in cells),
        has_career=any(cell["career"] for cell in cells) and not asks,
        is_cell=is_cell,
        asks=asks,
    )


def _is_cell(lowered: str) -> bool:
    if not 0 < len(lowered) <= _LONGEST_CELL:
        return False
    words = re.findall(r"[^\W\d]+", _CELL.sub("", _ASIDE.sub("", lowered).strip() or lowered))
    return all(word in _CELL_WORDS or _is_place(word) for word in words)


@lru_cache(maxsize=16384)
def _is_place(word: str) -> bool:
    return not word.isascii() and place_named(word) is not None


def _labelled(text: str) -> tuple[tuple[Label, ...], str]:
    """The labels with which a line begins, and what it says under them."""
    if spaced := _SPACED_OUT.match(text):
        text = spaced[0].replace(" ", "") + text[spaced.end() :]
    if _LABELS.named(_OWNER.sub("", text)) is Label.END:
        return (Label.END,), ""
    lowered, labels, end = lower(text), list[Label](), 0
    for found in _LABELS.find(lowered[:80]):
        if not _BETWEEN_LABELS.fullmatch(lowered, end, found.start):
            break
        labels.append(found.value)
        end = found.end
    if not labels or (len(labels) == 1 and _CELL.match(lowered) and _is_cell(lowered)):
        return (), text
    if text[end:].strip(_CLOSERS) in ("", *_WORDS["captions"]) or len(labels) > 2:
        return tuple(labels), ""
    if after := _AFTER_A_LABEL.match(text, end):
        return tuple(labels), text[after.end() :]
    # "담당업무 결산" is labelled, and "업무 지원" is not.
    is_labelled = end >= 4 and text[end] == " " and not text[:end].isascii()
    return (tuple(labels), text[end:].strip()) if is_labelled else ((), text)
