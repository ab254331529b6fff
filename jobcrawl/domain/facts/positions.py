"""The positions (모집부문) that a posting hires for, each with what it asks of an applicant."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import chain

from jobcrawl.domain.facts import education
from jobcrawl.domain.facts.description import Description, Observed
from jobcrawl.domain.facts.levels import least_years, read_level, read_levels
from jobcrawl.domain.facts.non_openings import read_non_opening
from jobcrawl.domain.facts.places import is_in_place, parse_places, places_in_title
from jobcrawl.domain.facts.position_lines import POSITION_LISTS
from jobcrawl.domain.facts.position_parts import Stated, listed_in, stated_in, stated_in_title
from jobcrawl.domain.facts.requirements import read_years
from jobcrawl.domain.facts.roles import plain_title, read_roles
from jobcrawl.domain.facts.word_lists import Phrases, Quoted, lower, spelling_key
from jobcrawl.domain.terms import fold

_MOST_POSITIONS, _MOST_WORDS = 200, 5
_GENERAL = Phrases(
    (phrase, kind) for kind, phrases in POSITION_LISTS["general"].items() for phrase in phrases
)
_OFFICE_TRACKS = frozenset(map(spelling_key, POSITION_LISTS["context"]["tracks"]))


@dataclass(slots=True, kw_only=True)
class PositionFacts:
    """The facts that may differ between the positions of one posting.

    Evidence is the posting's own words that a fact came from: for a list, one for each item.
    """

    places: list[str] | None = None
    title_place: str | None = None
    """Where the title says that it is, which a search for a place finds as well."""
    career_min: int | None = None
    career_max: int | None = None
    least_years: int | None = None
    roles: list[str] | None = None
    roles_not_stated: bool | None = None
    """It is a general recruitment, and whom it hires could not be read."""
    is_office_track: bool | None = None
    """It is a general recruitment's 사무 or 행정, which stands for every office role."""
    level: str | None = None
    """The one that the title names."""
    levels: list[str] | None = None
    education_min: str | None = None
    search_text: str | None = None
    """The title, location and tags, folded for the words that name no fact."""
    role_evidence: list[str] | None = None
    level_evidence: str | None = None
    levels_evidence: list[str] | None = None
    career_evidence: str | None = None
    education_evidence: str | None = None


@dataclass(slots=True, kw_only=True)
class Position(PositionFacts):
    name: str
    location: str | None = None
    is_machine_read: bool = False


def names_positions(text: str) -> bool:
    return any(each.roles for each in stated_in(text)[0])


def read_positions(text: Observed, body: Description) -> tuple[Position, list[Position]]:
    """The posting as a whole, and its positions if it has any but that one."""
    whole = _as_one(text, body)
    in_title = _with_the_rest(stated_in_title(text.title), text, body, "")
    positions = _in_body(text, body) or in_title
    if positions:
        whole = _all_in_one(whole, positions)
    # Text that a machine read may be wrong, so the posting stays as it was beside what it adds.
    if text.machine_text and (added := _in_body(text, Description(text.machine_text))):
        positions = [*(positions or [whole]), *(replace(p, is_machine_read=True) for p in added)]
        whole = replace(whole)
        whole.roles, whole.role_evidence = _joined((p.roles, p.role_evidence) for p in positions)
    return whole, positions[:_MOST_POSITIONS]


def _as_one(text: Observed, body: Description) -> Position:
    stated = Stated(
        text.title,
        read_roles(text.title, text.tags or ()),
        read_years(text.career, text.title, body),
        education.read_education(text.education, text.title, body),
    )
    whole = _position(stated, text, text.title)
    is_an_opening = read_non_opening(text.title, text.location) is None
    whole.roles_not_stated = is_an_opening and _is_general(text.title)
    return whole


def _is_general(title: str) -> bool:
    """A site files such a posting under one job group at most, so its tags do not settle it."""
    kinds = _general_words(title)
    return "always" in kinds or (not read_roles(title) and bool(kinds & {"unnamed", "intake"}))


def _is_office_track(stated: Stated, title: str) -> bool:
    """A small firm's 사무직 is a clerk, and so is whoever must have done it before."""
    if not any(spelling_key(role.words) in _OFFICE_TRACKS for role in stated.roles):
        return False
    is_for_newcomers = not least_years(stated.name, stated.years)
    is_a_part = stated.name != title and _is_general(title)
    return is_for_newcomers and (is_a_part or "intake" in _general_words(title))


@lru_cache(maxsize=4096)
def _general_words(title: str) -> frozenset[str]:
    return frozenset(found.value for found in _GENERAL.find(lower(plain_title(title))))


def _in_body(text: Observed, body: Description) -> list[Position]:
    (stated, common), is_general = stated_in(body.text), _is_general(text.title)
    is_unsure = is_general and (body.is_run_on or not stated)
    if is_general and not stated:
        stated = listed_in(body.text)
    found, titled = {role.value for each in stated for role in each.roles}, read_roles(text.title)
    if not found:
        return []
    if len(stated) == 1 and not is_general and (titled or not _is_a_short_name(stated[0].name)):
        return []
    unread = sum(not each.roles for each in stated)
    # A role in the title is hired for, whether or not its part was found.
    stated += [Stated(role.words, [role]) for role in titled if role.value not in found]
    if is_unsure or (len(stated) == 1 and "always" in _general_words(text.title)):
        stated.append(Stated(text.title, []))
        unread = len(stated)
    positions = _with_the_rest(stated, text, Description("\n".join(common)), text.title)
    for each in positions:
        each.roles_not_stated = is_general and not each.roles and unread * 2 >= len(stated)
    return positions


def _is_a_short_name(name: str) -> bool:
    return len(name.split()) <= _MOST_WORDS and bool(read_roles(name))


def _with_the_rest(
    stated: Sequence[Stated], text: Observed, common: Description, heading: str
) -> list[Position]:
    if not stated:
        return []
    years = read_years(text.career, heading, common)
    schooling = education.read_education(text.education, heading, common)
    whole = (
        each._replace(years=each.years or years, schooling=each.schooling or schooling)
        for each in stated
    )
    positions = (_position(each, text, heading) for each in whole)
    return list({repr(each): each for each in positions}.values())


def _position(stated: Stated, text: Observed, heading: str) -> Position:
    own_place = _own_place(stated.places, text.location)
    location = own_place or text.location
    # "신입 및 팀장급 채용" does not say which of its positions is which.
    ranked = stated.name if read_level(stated.name) else heading
    levels = read_levels(ranked, text.career, stated.years)
    shared = text.title if stated.name == text.title else _without_roles(text.title)
    texts = (stated.name, shared, location, *(text.tags or ()))
    position = Position(
        name=stated.name,
        location=location,
        title_place=places_in_title(stated.name if own_place else f"{shared} {stated.name}"),
        places=list(parse_places(location)) if location else None,
        least_years=least_years(stated.name, stated.years),
        roles=[str(role.value) for role in stated.roles],
        role_evidence=[role.words for role in stated.roles],
        roles_not_stated=False,
        is_office_track=_is_office_track(stated, text.title),
        levels=[str(level.value) for level in levels],
        levels_evidence=[level.words for level in levels],
        # The bar keeps a term from matching across the end of one field and the start of the next.
        search_text=fold(" | ".join(dict.fromkeys(filter(None, texts)))),
    )
    if level := read_level(ranked, text.career):
        position.level, position.level_evidence = str(level.value), level.words
    if years := stated.years:
        position.career_min, position.career_max = years.value.minimum, years.value.maximum
        position.career_evidence = years.words
    if schooling := stated.schooling:
        position.education_min, position.education_evidence = str(schooling.value), schooling.words
    return position


def _without_roles(title: str) -> str:
    """What a title says of all its positions."""
    title = plain_title(title)
    for role in read_roles(title):
        title = title.replace(role.words, "|")
    return title


def _own_place(named: Sequence[str], location: str | None) -> str | None:
    """In the posting's own words where it has them, since those name the district too."""
    places = [each for each in named if parse_places(each)]
    listed = [each.strip() for each in (location or "").split(";")]
    exact = (
        [each for each in listed if parse_places(each) and is_in_place(place, (), each)] or [place]
        for place in places
    )
    return "; ".join(dict.fromkeys(chain.from_iterable(exact))) or None


def _all_in_one(whole: Position, positions: Sequence[Position]) -> Position:
    """What holds for some position: the roles of all, the widest years, the least schooling."""
    first = min(positions, key=lambda each: (each.career_min or 0, each.career_min is None))
    most = [each.career_max for each in positions]
    schooling = education.lowest(
        Quoted(education.Education(each.education_min), each.education_evidence or "")
        for each in (whole, *positions)
        if each.education_min
    )
    whole = replace(
        whole,
        roles_not_stated=any(each.roles_not_stated for each in positions),
        is_office_track=any(each.is_office_track for each in positions),
        career_min=first.career_min,
        career_max=None if None in most else max(each or 0 for each in most),
        career_evidence=first.career_evidence,
        least_years=min(each.least_years or 0 for each in positions),
        education_min=str(schooling.value) if schooling else None,
        education_evidence=schooling.words if schooling else None,
    )
    whole.roles, whole.role_evidence = _joined((p.roles, p.role_evidence) for p in positions)
    whole.levels, whole.levels_evidence = _joined((p.levels, p.levels_evidence) for p in positions)
    return whole


def _joined(
    lists: Iterable[tuple[list[str] | None, list[str] | None]],
) -> tuple[list[str], list[str]]:
    """Each value once, and its first evidence."""
    joined: dict[str, str] = {}
    for values, evidence in lists:
        for value, words in zip(values or (), evidence or (), strict=True):
            joined.setdefault(value, words)
    return list(joined), list(joined.values())
