"""Which of the companies and locations that postings carry a typed name means."""

from collections.abc import Iterable, Sequence
from difflib import get_close_matches
from functools import lru_cache
from unicodedata import normalize

from jobcrawl.domain.fields.places import is_in_place
from jobcrawl.domain.jobs.copies import Aliases
from jobcrawl.domain.names.company_names import company_key
from jobcrawl.domain.names.directory import Directory
from jobcrawl.domain.terms import SearchText


class Companies:
    """The names that postings carry. `declared` are those that the user gave as aliases."""

    def __init__(
        self, names: Iterable[str], aliases: Aliases, declared: Iterable[str], known: Directory
    ) -> None:
        self._aliases, self._known = aliases, known
        self._names = [(name, *_prepared(name)) for name in names]
        self._declared = list(map(_prepared, declared))

    def called(self, typed: str) -> list[str]:
        """Those whose name holds it, legal form aside, and those that also go by it."""
        keys = {company_key(typed), *(key for key, text in self._declared if text.contains(typed))}
        if len(meant := self._known.meant_by(typed)) == 1:
            keys.add(company_key(meant[0].name))
        keys = keys.union(*(self._aliases.get(key, ()) for key in keys)) - {""}
        return [name for name, key, text in self._names if key in keys or text.contains(typed)]

    def nearest(self, typed: str) -> Sequence[str]:
        by_letters = {normalize("NFD", key): name for name, key, _ in self._names}
        near = get_close_matches(normalize("NFD", company_key(typed)), by_letters, cutoff=0.7)
        return [by_letters[letters] for letters in near]


def locations_in(place: str, locations: Sequence[str]) -> list[str]:
    verdicts = _verdicts_on(place)
    for location in locations:
        if location not in verdicts:
            verdicts[location] = is_in_place(place, (), location)
    return [location for location in locations if verdicts[location]]


@lru_cache(maxsize=32)
def _verdicts_on(_place: str) -> dict[str, bool]:
    """Kept, since paging through a search asks about the same thousands of locations."""
    return {}


@lru_cache(maxsize=65536)
def _prepared(name: str) -> tuple[str, SearchText]:
    return company_key(name), SearchText(name)
