"""Which companies a typed name means."""

from collections.abc import Iterable, Sequence
from difflib import get_close_matches
from unicodedata import normalize

from jobcrawl.domain.jobs.copies import Aliases
from jobcrawl.domain.names.company_names import company_key
from jobcrawl.domain.terms import SearchText


class Companies:
    """The names that postings carry. `declared` are those that the user gave as aliases."""

    def __init__(self, names: Iterable[str], aliases: Aliases, declared: Iterable[str]) -> None:
        self._aliases = aliases
        self._names = [(name, company_key(name), SearchText(name)) for name in names]
        self._declared = [(company_key(name), SearchText(name)) for name in declared]

    def called(self, typed: str) -> list[str]:
        """Those whose name holds it, legal form aside, and those that also go by it."""
        keys = {company_key(typed), *(key for key, text in self._declared if text.contains(typed))}
        keys = keys.union(*(self._aliases.get(key, ()) for key in keys)) - {""}
        return [name for name, key, text in self._names if key in keys or text.contains(typed)]

    def nearest(self, typed: str) -> Sequence[str]:
        by_letters = {normalize("NFD", key): name for name, key, _ in self._names}
        near = get_close_matches(normalize("NFD", company_key(typed)), by_letters, cutoff=0.7)
        return [by_letters[letters] for letters in near]
