"""Which of the companies and locations that postings carry a typed name means."""

from collections.abc import Iterable, Sequence
from functools import cached_property, lru_cache

from jobcrawl.app.search.rules.query import kind_of
from jobcrawl.domain.facts.place_names import (
    HANGUL_WORD,
)
from jobcrawl.domain.facts.places import is_in_place
from jobcrawl.domain.facts.vocabulary import other_spellings
from jobcrawl.domain.facts.word_lists import Phrases, read_word_lists
from jobcrawl.domain.jobs.copies import Aliases
from jobcrawl.domain.names.company_names import (
    company_key,
    spelling_key,
    with_latin_initials,
    without_korean_legal_form,
)
from jobcrawl.domain.names.directory import Directory
from jobcrawl.domain.names.known_words import nearest_places, nearest_words
from jobcrawl.domain.names.near_misses import Spellings
from jobcrawl.domain.terms import SearchText, fold

_IN_NAMES = read_word_lists("company_names")["parts"]
_TRADES = Phrases((word, True) for word in _IN_NAMES["trades"])
_SHORTEST_INNER_PART = 3


class Companies:
    """The names that postings carry. `declared` are those that the user gave as aliases."""

    def __init__(
        self, names: Iterable[str], aliases: Aliases, declared: Iterable[str], known: Directory
    ) -> None:
        self._aliases, self._known = aliases, known
        self._names = [(name, *_prepared(name)) for name in names]
        self._declared = [(name, *_prepared(name)) for name in declared]

    def called(self, typed: str) -> list[str]:
        """Those whose name holds it, legal form aside, and those that also go by it."""
        declared = (key for name, key, text in self._declared if self._holds(name, text, typed))
        keys = {company_key(typed), *declared}
        if len(meant := self._known.meant_by(typed)) == 1:
            keys.add(company_key(meant[0].name))
        keys = keys.union(*(self._aliases.get(key, ()) for key in keys)) - {""}
        letters = with_latin_initials(spelling_key(typed))
        # 엘지 is LG. But 이지 is a word as well, so the directory must know the letters.
        initials = letters if letters.isascii() and self._known.search(letters) else None
        return [
            name
            for name, key, text in self._names
            if key in keys
            or self._holds(name, text, typed)
            or (initials and (text.contains(initials) or _begins_with(key, initials)))
        ]

    def nearest(self, typed: str) -> list[str]:
        """For a name that is no company's, nor a part of one: those that it may be a slip for."""
        if self.called(typed) or self._known.find(typed):
            return []
        return self._known.nearest(typed) or self._spellings.near(spelling_key(typed))

    def _holds(self, name: str, text: SearchText, typed: str) -> bool:
        """라온 is no part of 오로라온라인, nor 네이버 of 굿네이버스; but 은행 is of 국민은행."""
        if not text.contains(typed):
            return False
        part = spelling_key(typed)
        is_a_name = len(part) < _SHORTEST_INNER_PART or self._known.named(part)
        if not (is_a_name and HANGUL_WORD.match(part)) or _TRADES.named(part):
            return True
        bare = without_korean_legal_form(fold(name))
        return any(
            spelling_key(bare[at:]).startswith(part) and self._may_lead(bare[word.start() : at])
            for word in HANGUL_WORD.finditer(bare)
            for at in range(*word.span())
        )

    def _may_lead(self, start: str) -> bool:
        """Whether a name may begin after this start of a word: 한국맥도날드, 에스케이매직."""
        return not start or start in _IN_NAMES["leading"] or bool(self._known.named(start))

    @cached_property
    def _spellings(self) -> Spellings:
        return Spellings((spelling_key(name), name) for name, *_ in self._names)


def _begins_with(key: str, initials: str) -> bool:
    return key.startswith(initials) and not key[len(initials) :][:1].isascii()


def slips_for(word: str, known: Directory) -> list[str]:
    """For a search's word that names nothing: the jobs, places or employers that it is near to."""
    # Among shorter words, such as 영어 and 영업, every slip is another word.
    if len(word) < (5 if word.isascii() else 3):
        return []
    if word.endswith("*") or kind_of(word) or other_spellings(word) or known.find(word):
        return []
    return nearest_words(word) or nearest_places(word) or known.nearest(word)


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
