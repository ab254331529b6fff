"""Rows that sites list among their jobs, although nobody is hired through them."""

from enum import StrEnum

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
_WHOLE_TITLES = Phrases((phrase, True) for phrase in _LISTS[NonOpening.TEST]["titles"])
_TEST_PLACES = Phrases((phrase, True) for phrase in _LISTS[NonOpening.TEST]["places"])


def read_non_opening(title: str, location: str | None) -> Quoted[NonOpening] | None:
    """A row that is filed under a real place as well as under a test one is a real opening."""
    for found in _IN_TITLES.find(lower(title)):
        if found.value:
            return Quoted(found.value, title[found.start : found.end])
    if _WHOLE_TITLES.named(title.strip("[]() ")):
        return Quoted(NonOpening.TEST, title)
    if location and all(_TEST_PLACES.find(lower(place)) for place in location.split(";")):
        return Quoted(NonOpening.TEST, location)
    return None
