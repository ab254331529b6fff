"""A job's description as plain text, prepared once for all the rules that read it."""

import re
from collections.abc import Iterable, Iterator
from functools import cached_property, lru_cache
from itertools import islice

from jobcrawl.domain.facts.word_lists import Phrases, lower, positions, read_word_lists

_LONGEST_TEXT = 100_000
_LONGEST_SECTION = 3000
_LONGEST_LINE = 300
_MOST_PLACES_A_CUE = 20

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


class Description:
    def __init__(self, text: str | None) -> None:
        self.text = "\n" + (text or "")[:_LONGEST_TEXT].replace("\xa0", " ").replace("’", "'")
        self.lowered = lower(self.text)

    def sections(self, *kinds: str) -> Iterator[tuple[int, int]]:
        """The start and end of the text under each heading of these kinds (`headings.ini`)."""
        return ((start, end) for kind, start, end in self._sections if kind in kinds)

    def places_of(self, cues: Iterable[str]) -> list[int]:
        """Where these words stand. Rules read only round them, as most of a text is silent."""
        found = (islice(positions(cue, self.lowered), _MOST_PLACES_A_CUE) for cue in cues)
        return sorted(at for places in found for at in places)

    def mentioned(self, cues: Iterable[str]) -> list[str]:
        return [cue for cue in cues if cue in self.lowered]

    def line_around(self, at: int) -> tuple[int, int]:
        earliest, latest = max(at - _LONGEST_LINE, 0), min(at + _LONGEST_LINE, len(self.text))
        start = self.text.rfind("\n", earliest, at) + 1 or earliest
        end = self.text.find("\n", at, latest)
        return start, end if end >= 0 else latest

    def quote(self, start: int, end: int) -> str:
        return " ".join(self.text[start:end].split()).strip("-•·* ")

    @cached_property
    def _sections(self) -> list[tuple[str, int, int]]:
        headings = [
            (kind, line.start(), line.end())
            for line in _SHORT_START.finditer(self.lowered)
            if (kind := _kind_of_heading(line[1]))
        ]
        ends = [*(start for _, start, _ in headings), len(self.text)][1:]
        return [
            (kind, start, min(end, start + _LONGEST_SECTION))
            for (kind, _, start), end in zip(headings, ends, strict=True)
        ]


@lru_cache(maxsize=16384)
def _kind_of_heading(line: str) -> str | None:
    if (found := _HEADINGS.starting(line)) is None:
        return None
    # "Benefits" is a heading, and "Benefits administration" is not. A sentence may go on.
    is_sentence = line[: found.end].count(" ") >= 2 or line.startswith(("이런", "about"))
    return found.value if is_sentence or _AFTER_A_HEADING.match(line, found.end) else None
