"""A named filter that says which postings are news to the user."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property

from jobcrawl.domain.errors import InputError
from jobcrawl.domain.fields.arrangement import Arrangement
from jobcrawl.domain.fields.career import CareerRange
from jobcrawl.domain.fields.places import is_in_place
from jobcrawl.domain.names.company_names import company_key
from jobcrawl.domain.terms import SearchText, contains_term, fold
from jobcrawl.domain.text import clean_line

_LONGEST_TEXT = 100
_MOST_VALUES = 100
_MOST_YEARS = 60
_ARRANGEMENTS = {each.replace("_", ""): each.value for each in Arrangement}


@dataclass(kw_only=True)
class Candidate:
    """What a watch reads of a posting."""

    title: str
    company: str | None = None
    aliases: Sequence[str] = ()
    """The names that the user has given its company."""
    location: str | None = None
    places: Sequence[str] | None = None
    career_min: int | None = None
    career_max: int | None = None
    arrangement: str = Arrangement.UNKNOWN
    tags: Sequence[str] | None = None
    body_text: str | None = None

    @cached_property
    def text(self) -> SearchText:
        # The bar keeps a term from matching across the end of one field and the start of the next.
        return SearchText(" | ".join([self.title, *(self.tags or ()), self.body_text or ""]))


@dataclass(frozen=True, kw_only=True)
class Criteria:
    """Every criterion that is given must hold; within one, any value will do."""

    include: Sequence[str] = ()
    exclude: Sequence[str] = ()
    companies: Sequence[str] = ()
    places: Sequence[str] = ()
    career: int | None = None
    arrangements: Sequence[str] = ()

    def cleaned(self) -> "Criteria":
        """As typed by a user, made fit to store. Raises InputError."""
        if self.career is not None and not 0 <= self.career <= _MOST_YEARS:
            raise InputError(f"career is your years of experience, from 0 to {_MOST_YEARS}")
        include, exclude = _values(_split(self.include)), _values(_split(self.exclude))
        if both := set(map(fold, include)) & set(map(fold, exclude)):
            raise InputError(f"{min(both)!r} is both included and excluded")
        return Criteria(
            include=include,
            exclude=exclude,
            companies=_values(self.companies),
            places=_values(self.places),
            career=self.career,
            arrangements=_values(map(_arrangement, _values(_split(self.arrangements)))),
        )

    def matches(self, posting: Candidate) -> bool:
        """A posting that states no place or no career is let through: hiding a job costs more."""
        return (
            (not self.arrangements or posting.arrangement in self.arrangements)
            and self._admits_career(posting)
            and any(map(self._admits_company, (posting.company or "", *posting.aliases)))
            and self._admits_place(posting)
            and (not self.include or any(map(posting.text.contains, self.include)))
            and not (self.exclude and any(map(posting.text.contains, self.exclude)))
        )

    def _admits_career(self, posting: Candidate) -> bool:
        asked = CareerRange(posting.career_min, posting.career_max)
        return self.career is None or asked.admits(self.career)

    def _admits_company(self, company: str) -> bool:
        return not self.companies or any(
            contains_term(company, wanted) or company_key(wanted) == (company_key(company) or None)
            for wanted in self.companies
        )

    def _admits_place(self, posting: Candidate) -> bool:
        return not (self.places and posting.location) or any(
            is_in_place(wanted, posting.places or (), posting.location) for wanted in self.places
        )


@dataclass(frozen=True)
class Watch:
    id: int
    name: str
    criteria: Criteria


def watch_name(typed: str) -> str:
    if not (names := _values([typed])):
        raise InputError("a watch needs a name")
    return names[0]


def _split(typed: Iterable[str]) -> list[str]:
    return [part for each in typed for part in each.replace("，", ",").split(",")]


def _values(typed: Iterable[str]) -> list[str]:
    values = list(dict.fromkeys(each for each in map(clean_line, typed) if fold(each)))
    if len(values) > _MOST_VALUES:
        raise InputError(f"a watch takes at most {_MOST_VALUES} values of each kind")
    if any(len(each) > _LONGEST_TEXT for each in values):
        raise InputError(f"a watch's name and values are at most {_LONGEST_TEXT} characters each")
    return values


def _arrangement(typed: str) -> str:
    try:
        return _ARRANGEMENTS["".join(filter(str.isalpha, fold(typed)))]
    except KeyError:
        raise InputError(f"{typed!r} is no arrangement; use {', '.join(Arrangement)}") from None
