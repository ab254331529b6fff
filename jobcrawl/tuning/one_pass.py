"""Finding the cues of every rule in one pass over a description, with the extra `fast`."""

from collections import defaultdict
from datetime import datetime
from functools import cache
from importlib.util import find_spec

from jobcrawl.domain.fields.description import FindCues
from jobcrawl.domain.postings import facts


def derive(text: facts.Observed, read_at: datetime) -> facts.Facts:
    return facts.derive(text, read_at, cue_finder())


@cache
def cue_finder() -> FindCues | None:
    if find_spec("ahocorasick_rs") is None:  # It has no wheel for Alpine or 32-bit ARM.
        return None
    from ahocorasick_rs import AhoCorasick, Implementation

    automaton = AhoCorasick(facts.CUES, implementation=Implementation.DFA)

    def find_cues(lowered: str) -> dict[str, list[int]]:
        places = defaultdict(list)
        for index, start, _ in automaton.find_matches_as_indexes(lowered, overlapping=True):
            places[facts.CUES[index]].append(start)
        return places

    return find_cues
