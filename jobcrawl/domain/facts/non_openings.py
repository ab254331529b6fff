"""Rows that sites list among their jobs, although nobody is hired through them."""

import re
from enum import StrEnum
from functools import lru_cache

from jobcrawl.domain.facts.word_lists import Phrases, Quoted, lower, read_word_lists


class NonOpening(StrEnum):
    TALENT_POOL = "talent_pool"
    CHAT = "chat"
    NOTICE = "notice"
    TEST = "test"


_LISTS = read_word_lists("non_openings")
_IN_TITLES = Phrases(
    (phrase, None if section == "an opening" else NonOpening(section))
    for section, lists in _LISTS.items()
    for name in ("words", "look-alikes")
    for phrase in lists.get(name, ())
)
_STEPS = Phrases((phrase, True) for phrase in _LISTS[NonOpening.NOTICE]["steps"])
_ENDINGS = Phrases((phrase, True) for phrase in _LISTS[NonOpening.NOTICE]["endings"])
_HIRING = Phrases((phrase, True) for phrase in _LISTS["an opening"]["hiring"])
_LAST_ASIDES = re.compile(r"(?:\s?[(\[][^()\[\]]*[)\]]){0,3}[ .!]{0,3}$")
# "채용 공고 및 필기시험 안내" hires too.
_ALSO_HIRES = re.compile(r"(?:채용|모집)\s?(?:공고|안내)?\s?(?:및|[,/&+])")
_WHOLE_TITLES = Phrases((phrase, True) for phrase in _LISTS[NonOpening.TEST]["titles"])
_TEST_PLACES = Phrases((phrase, True) for phrase in _LISTS[NonOpening.TEST]["places"])


@lru_cache(maxsize=4096)
def read_non_opening(title: str, location: str | None) -> Quoted[NonOpening] | None:
    """A row that is filed under a real place as well as under a test one is a real opening."""
    for found in _IN_TITLES.find(lower(title)):
        if found.value:
            return Quoted(found.value, title[found.start : found.end])
    if words := _announced_step(title):
        return Quoted(NonOpening.NOTICE, words)
    if _WHOLE_TITLES.named(title.strip("[]() ")):
        return Quoted(NonOpening.TEST, title)
    if location and all(_TEST_PLACES.find(lower(place)) for place in location.split(";")):
        return Quoted(NonOpening.TEST, location)
    return None


def _announced_step(title: str) -> str | None:
    """The end of "직원 채용 인적성검사 고사장 안내": news for those who have applied."""
    lowered = lower(title)
    label_end = lowered.find("]") if lowered.startswith("[") else 0
    steps = [each for each in _STEPS.find(lowered) if each.start >= label_end]
    if not steps or _ALSO_HIRES.search(lowered):
        return None
    end, step = len(_LAST_ASIDES.sub("", lowered, count=1)), steps[0]
    is_announced = any(each.end == end > step.start for each in _ENDINGS.find(lowered))
    hires = any(each.end > step.end for each in _HIRING.find(lowered))
    return title[step.start : end] if is_announced and not hires else None
