"""What the part of a text that describes one position says of it."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from jobcrawl.domain.facts.career import CareerRange
from jobcrawl.domain.facts.education import Education, asked_in
from jobcrawl.domain.facts.position_layout import Part, read_layout
from jobcrawl.domain.facts.position_lines import POSITION_LISTS, read_lines
from jobcrawl.domain.facts.requirements import years_in_cells
from jobcrawl.domain.facts.roles import Role, plain_title, read_roles
from jobcrawl.domain.facts.word_lists import Quoted, lower, spelling_key

_CONTEXT = POSITION_LISTS["context"]
_ASIDE = re.compile(r"[(\[]([^()\[\]]*)[)\]]")
_BREAK = re.compile(rf"{_ASIDE.pattern}|[/,·&+|]| 및 ")
_HIRING = re.compile(r" (?:모집|채용)(?: ?공고|합니다)?$")
_BETWEEN_NAMES = re.compile(r"(?:,| / )(?![^()]*\))")
_AFTER_A_GRADE = re.compile(r"(?:직|인턴|인력|근로자)_(.+)")  # 운영지원직_경비
_DUTIES_READ, _LONGEST_LIST = 6, 600


class Stated(NamedTuple):
    """What it does not state, a position has from its posting."""

    name: str
    roles: Sequence[Quoted[Role]]
    years: Quoted[CareerRange] | None = None
    schooling: Quoted[Education] | None = None
    places: Sequence[str] = ()


def stated_in(text: str) -> tuple[list[Stated], list[str]]:
    """The positions of a description, and its lines that speak of them all."""
    parts, common = read_layout(text)
    return _without_echoes([_stated(each) for part in parts for each in _each_listed(part)]), common


def listed_in(text: str) -> list[Stated]:
    """Those of a description that is nothing but names, most of them jobs."""
    lines = read_lines(_BETWEEN_NAMES.sub("\n", text)) if len(text) <= _LONGEST_LIST else []
    named = [_stated(Part(line.text, terms=[line.text])) for line in lines]
    are_jobs = sum(bool(each.roles) for each in named) > max(len(named) / 2, 1)
    return named if are_jobs and not any(line.asks or line.labels for line in lines) else []


def stated_in_title(title: str) -> list[Stated]:
    """Only where they ask for different things: "백엔드(경력 5년) / 회계(신입)"."""
    if len(names := list(_pieces(plain_title(title), "/,·&+|및"))) == 1:
        return []
    named = [_stated(Part(_HIRING.sub("", name), terms=[name])) for name in names]
    asked = [each.years.value for each in named if each.years]
    return named if len(set(asked)) > 1 else []


def _pieces(text: str, marks: str) -> Iterator[str]:
    """A piece that names no job belongs to the one before it, as 경력 does in "회계 신입/경력"."""
    start = 0
    ends = [found for found in _BREAK.finditer(text) if found[0].strip() in marks]
    has_a_job = bool(ends and read_roles(text[: ends[0].start()]))
    for end, following in zip(ends, [*(each.start() for each in ends[1:]), None], strict=False):
        if read_roles(text[end.end() : following]):
            if has_a_job:
                yield text[start : end.start()].strip()
                start = end.end()
            has_a_job = True
    yield text[start:].strip()


def _each_listed(part: Part) -> list[Part]:
    """One line may name several, as "영업, 재무(경력)" does."""
    names = list(_pieces(part.name.replace(" / ", ", "), ","))
    if len({role.value for name in names for role in read_roles(name)}) < 2:
        return [part]
    lines = read_lines("\n".join(names))
    return [
        replace(part, name=at.name or at.text, terms=[at.text, *part.terms[1:]]) for at in lines
    ]


def _without_echoes(stated: Sequence[Stated]) -> list[Stated]:
    """A name that is said again below, as a duty or a team, is no second position open to all."""
    kept: list[Stated] = []
    for each in stated:
        before = kept[-1] if kept else None
        is_bare = before and not (before.years or before.schooling)
        if before and is_bare and each.years and _values(each) == _values(before) != set():
            kept[-1] = each._replace(name=before.name, places=each.places or before.places)
        else:
            kept.append(each)
    return kept


def _values(stated: Stated) -> set[Role]:
    return {role.value for role in stated.roles}


def _stated(part: Part) -> Stated:
    roles = {role.value: role for role in (_in_context(each, part) for each in _roles(part))}
    years = years_in_cells(part.terms) or years_in_cells([part.stage])
    return Stated(part.name, list(roles.values()), years, asked_in(part.terms), part.places)


def _roles(part: Part) -> list[Quoted[Role]]:
    """In brackets stands a remark, as in "영업 (간호사)", or a list, as in "지원 (구매, 자재)"."""
    bare = _ASIDE.sub(" ", part.name)
    named = list(read_roles(bare) or read_roles(part.name))
    if graded := _AFTER_A_GRADE.search(bare):
        named += read_roles(graded[1])
    lists = (each for each in _ASIDE.findall(part.name) if re.search("[,/·]", each))
    named += (role for each in lists for role in read_roles(each))
    if named and spelling_key(bare).removesuffix("팀") not in _CONTEXT["broad"]:
        return named
    # For a name such as 플랫폼팀, the role that most of its duties name.
    done = [role for duty in part.duties[:_DUTIES_READ] for role in read_roles(duty)]
    counts = Counter(each.value for each in done if each.value not in {r.value for r in named})
    commonest = dict(counts.most_common(1))
    return named + [each for each in done if each.value in commonest][:1]


def _in_context(role: Quoted[Role], part: Part) -> Quoted[Role]:
    is_testing = role.value in (Role.QA, Role.QUALITY)
    is_vague = spelling_key(role.words) in _CONTEXT["vague"]
    choices = (
        (Role.QA, Role.QUALITY) if is_testing else (Role.IT, Role.MAINTENANCE) if is_vague else ()
    )
    text = lower(" ".join(part.terms))
    shown = [each for each in choices if any(word in text for word in _CONTEXT[each])]
    return Quoted(shown[0], role.words) if len(shown) == 1 else role
