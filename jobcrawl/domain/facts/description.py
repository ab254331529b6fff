"""A posting's words, with its description prepared once for all the rules that read it."""

import re
from bisect import bisect
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cached_property
from itertools import accumulate, islice
from typing import Generic, NamedTuple, TypeVar
from unicodedata import normalize

from stringzilla import Str

from jobcrawl.domain.facts.word_lists import Found, Phrases, lower, positions, read_word_lists

T = TypeVar("T")

_LONGEST_TEXT = 100_000
_LONGEST_SECTION = 3000
_LONGEST_LINE = 300
_MOST_PLACES_A_CUE = 20
_LETTERS_REMEMBERED, _LETTERS_AN_ENTRY = 6_000_000, 50

_HEADINGS = Phrases(
    (phrase, kind)
    for kind, phrases in read_word_lists("headings")["headings"].items()
    for phrase in phrases
)
# A short line, or the short start of one up to a colon, a closing bracket or a bullet.
_SHORT_START = re.compile(
    r"\n[^\w\n]{0,8}+(?:\d\d?[.)] ?)?+(\w[^\n:\]】>•]{1,60}+)(?![^\n:\]】>•])"
)
_AFTER_A_HEADING = re.compile(r"\W*$|\s*(?:[(/&|,]|and\b|및)")
WISHED = re.compile(r"우대|좋아요|좋습니다|prefer|\ba plus\b|nice to have|\bbonus\b|\bideally\b")
OF_COLLEAGUES = re.compile(
    r"함께|동료|팀에는|연구진|구성원|출신|\b(?:our|alongside|founders?)\b", re.I
)
_FULL_WIDTH = re.compile("[０-９Ａ-Ｚａ-ｚ＋＃]")
_ASIDE = re.compile(r"\([^()]*\)")
_CLAUSE = re.compile(r"(?:[^,;•]|(?<=\d),(?=\d))+")


def without_wished_asides(lowered: str) -> str:
    return _ASIDE.sub(lambda aside: "" if WISHED.search(aside[0]) else aside[0], lowered)


def without_wishes(lowered: str) -> str:
    """A line without the clauses that only wish for something: "학사 이상, 석사 우대"."""
    line = without_wished_asides(lowered)
    return _CLAUSE.sub(lambda clause: "" if WISHED.search(clause[0]) else clause[0], line)


class Observed(NamedTuple):
    """The site's own words: all that a fact may depend on."""

    title: str
    location: str | None = None
    career: str | None = None
    employment_type: str | None = None
    workplace: str | None = None
    tags: Sequence[str] | None = None
    body_text: str | None = None
    education: str | None = None
    machine_text: str | None = None
    """Read from pictures and attachments, and so not always right: it may only add to the facts."""


class Description:
    def __init__(self, text: str | None) -> None:
        text = (text or "")[:_LONGEST_TEXT].replace("\xa0", " ").replace("’", "'")
        self.text = "\n" + _FULL_WIDTH.sub(lambda wide: normalize("NFKC", wide[0]), text)
        self.lowered = lower(self.text)
        self.lines = self.lowered.split("\n")
        self.line_starts = _starts_of(self.lines)
        # The rules look for over a hundred cues. `str` takes six times as long to miss one.
        self._searched = Str(self.lowered.encode(errors="replace"))

    @property
    def is_run_on(self) -> bool:
        """Whether its site has dropped the line breaks."""
        return len(self.text) > _LONGEST_LINE * self.text.count("\n")

    def sections(self, *kinds: str) -> Iterator[tuple[int, int]]:
        """The start and end of the text under each heading of these kinds (`headings.ini`)."""
        return ((start, end) for kind, start, end in self._sections if kind in kinds)

    def places_of(self, cues: Iterable[str]) -> list[int]:
        """Where these words stand. Rules read only round them, as most of a text is silent."""
        return sorted(
            at
            for cue in self.mentioned(cues)
            for at in islice(positions(cue, self.lowered), _MOST_PLACES_A_CUE)
        )

    def mentioned(self, cues: Iterable[str]) -> list[str]:
        return list(filter(self._searched.contains, cues))

    def line_around(self, at: int) -> tuple[int, int]:
        earliest, latest = max(at - _LONGEST_LINE, 0), min(at + _LONGEST_LINE, len(self.text))
        start = self.text.rfind("\n", earliest, at) + 1 or earliest
        end = self.text.find("\n", at, latest)
        return start, end if end >= 0 else latest

    def quote(self, start: int, end: int) -> str:
        return " ".join(self.text[start:end].split()).strip("-•·* ")

    @cached_property
    def _sections(self) -> list[tuple[str, int, int]]:
        headings = _HEADINGS_BY_LINE.find(self)
        ends = [*(each.start - 1 for each in headings), len(self.text)][1:]
        return [
            (each.value, each.end, min(end, each.end + _LONGEST_SECTION))
            for each, end in zip(headings, ends, strict=True)
        ]


class ByLine(Generic[T]):
    """Searches each line only once, since an employer repeats many in every posting.

    What `search` finds in a line must not depend on the lines around it.
    """

    def __init__(self, search: Callable[[str], Iterable[Found[T]]]) -> None:
        self._search = search
        self._found: dict[str, Sequence[Found[T]]] = {}
        self._size = 0

    def find(self, body: Description) -> list[Found[T]]:
        if self._size > _LETTERS_REMEMBERED:
            self._found, self._size = {}, 0
        known = self._found  # Another thread may replace it meanwhile.
        if new := list(set(body.lines).difference(known)):
            self._size += sum(map(len, new)) + _LETTERS_AN_ENTRY * len(new)
            known.update(self._search_all(new))
        return [
            Found(each.value, start + each.start, start + each.end)
            for line, start in zip(body.lines, body.line_starts, strict=False)
            for each in known[line]
        ]

    def _search_all(self, lines: list[str]) -> dict[str, Sequence[Found[T]]]:
        """As one text, which is several times quicker than one by one."""
        starts = _starts_of(lines)
        found: dict[str, list[Found[T]]] = defaultdict(list)
        for each in self._search("\n".join(lines)):
            index = bisect(starts, each.start) - 1
            start = starts[index]
            found[lines[index]].append(Found(each.value, each.start - start, each.end - start))
        return {line: found.get(line, ()) for line in lines}


def _starts_of(lines: Iterable[str]) -> list[int]:
    return list(accumulate([len(line) + 1 for line in lines], initial=0))


def _headings_in(lowered: str) -> Iterator[Found[str]]:
    for line in _SHORT_START.finditer(f"\n{lowered}"):
        if kind := _kind_of_heading(line[1]):
            yield Found(kind, line.start(), line.end() - 1)


def _kind_of_heading(line: str) -> str | None:
    if (found := _HEADINGS.starting(line)) is None:
        return None
    # "Benefits" is a heading, and "Benefits administration" is not. A sentence may go on.
    is_sentence = line[: found.end].count(" ") >= 2 or line.startswith(("이런", "about"))
    return found.value if is_sentence or _AFTER_A_HEADING.match(line, found.end) else None


_HEADINGS_BY_LINE = ByLine(_headings_in)
