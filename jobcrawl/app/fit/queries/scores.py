"""A posting's points as SQL, so that a list can be ordered by them. rules/weights.py gives them."""

from collections.abc import Collection, Iterable, Iterator, Mapping
from math import sqrt
from typing import Any

from sqlalchemy import (
    ColumnElement,
    Connection,
    Double,
    FromClause,
    any_,
    case,
    func,
    literal,
    select,
)
from sqlalchemy.dialects.postgresql import distinct_on

from jobcrawl.app.applications import service as applications
from jobcrawl.app.applications.rules.marks import APPLICATIONS
from jobcrawl.app.fit.rules import weights as points
from jobcrawl.app.fit.rules.reasons import Asked
from jobcrawl.app.fit.rules.specialities import spellings
from jobcrawl.app.fit.rules.weights import Weights, by_points
from jobcrawl.domain.facts.education import up_to
from jobcrawl.domain.facts.levels import Level
from jobcrawl.domain.facts.roles import Role
from jobcrawl.domain.terms import like_pattern_of, pattern_of
from jobcrawl.store.database import Query
from jobcrawl.store.jobs import one_a_job
from jobcrawl.store.postings import is_open
from jobcrawl.store.tables.base import Texts, is_among
from jobcrawl.store.tables.postings import positions, posting_facts, postings

Points = ColumnElement[float]
_Columns = Mapping[str, ColumnElement[Any]]

_FEW_SKILLS = 6
_OF_POSITION = {each.name: each for each in positions.c}


def of_best_position(job: _Columns, weights: Weights, *, only_promising: bool) -> Points:
    """`job` has a posting's ids, `company` and facts. `only_promising` gives the others 0."""
    own, whole = (_points(each, weights, only_promising) for each in ({**job, **_OF_POSITION}, job))
    best = select(func.max(own)).where(positions.c.posting_id == job["id"])
    of_positions = best.correlate_except(positions).scalar_subquery()
    return case(
        (_is_applied_for(job), _number(points.APPLIED_FOR)),
        (job["has_positions"], of_positions),
        else_=whole,
    )


def _is_applied_for(job: _Columns) -> ColumnElement[bool]:
    return applications.in_stage(job["job_id"], *APPLICATIONS)


def has_promising(db: Connection, jobs: Query, weights: Weights, count: int) -> bool:
    """Whether more than so many of those jobs certainly are."""
    job = dict(jobs.selected_columns.items())
    theirs = jobs.where(~job["has_positions"], ~_is_applied_for(job), _is_promising(job, weights))
    return db.scalar(theirs.with_only_columns(job["id"]).offset(count).limit(1)) is not None


def best_positions(
    db: Connection, posting_ids: Collection[int], weights: Weights
) -> Iterator[tuple[int, Asked, float]]:
    whole = {**dict(posting_facts.c.items()), "company": postings.c.company}
    part = whole | {
        name: case((positions.c.number.is_(None), whole[name]), else_=own)
        for name, own in _OF_POSITION.items()
        if name in whole
    }
    score = _points(part, weights).label("score")
    rows: FromClause = postings.join(posting_facts).outerjoin(positions)
    query = select(postings.c.id, score, positions.c.name, *(part[n] for n in Asked._fields[1:]))
    query = query.select_from(rows).where(is_among(postings.c.id, posting_ids))
    best = query.ext(distinct_on(postings.c.id))
    for row in db.execute(best.order_by(postings.c.id, score.desc(), positions.c.number)):
        yield row.id, Asked(*row[2:]), row.score


def shown_postings(db: Connection, job_ids: Collection[int]) -> dict[int, int]:
    """The job of each posting by which a list shows one of those that are open."""
    theirs = select(*postings.c["id", "job_id"]).where(is_among(postings.c.job_id, job_ids))
    return {row.id: row.job_id for row in db.execute(one_a_job(theirs.where(is_open)))}


def _points(job: _Columns, weights: Weights, only_promising: bool = False) -> Points:
    """The details of a job in an unrelated role say nothing, so those are not looked at."""
    roles, is_open_to_it = job["roles"], _may_hold_any_role(job, weights)
    by_role = _first((roles.overlap(those), given) for given, those in by_points(weights.roles))
    unstated = _first([(is_open_to_it, points.ANY_ROLE), (roles == [], points.UNKNOWN_ROLE)])
    of_role = func.greatest(by_role, unstated)
    rough = func.coalesce(of_role, _number(points.OTHER_ROLE)) + _years(job, weights)
    whole = _sum(
        *(rough, _skills(job, weights), _education(job, weights), _place(job, weights)),
        *(_words(job, weights), _taste(job, weights)),
    )
    is_related = roles.overlap(weights.related_roles) | unstated.is_not(None)
    return case(
        (_is_promising(job, weights), whole + _number(points.PROMISING)),
        else_=_number(0) if only_promising else case((is_related, whole), else_=rough),
    )


def _may_hold_any_role(job: _Columns, weights: Weights) -> ColumnElement[bool]:
    is_general: ColumnElement[bool] = job["roles_not_stated"]
    return is_general | job["is_office_track"] if weights.wants_office_work else is_general


def _is_promising(job: _Columns, weights: Weights) -> ColumnElement[bool]:
    """In the user's role, or in no narrower one but with their stack; and within their reach."""
    roles, in_reach = job["roles"], _years(job, weights) > _number(points.OUT_OF_REACH)
    is_vague = roles.contained_by([Role.IT]) | _may_hold_any_role(job, weights)
    has_stack = job["skills"].overlap(weights.stacks)
    if weights.profile.roles:
        has_stack &= is_vague
    # In a CASE, or the planner might ask for the years first, which is slower.
    return case((roles.overlap(weights.promising_roles) | has_stack, in_reach))


def _years(job: _Columns, weights: Weights) -> Points:
    if (years := weights.profile.career) is None:
        return _number(0)
    own, is_internship = _number(years), job["level"] == Level.INTERN
    of_level = case(points.YEARS_OF_LEVEL, value=job["level"])
    least = func.coalesce(func.nullif(job["career_min"], 0), of_level, job["career_min"])
    of_junior = case((job["level"] == Level.ENTRY, points.MOST_YEARS_OF_A_JUNIOR))
    most = case((is_internship, 0), else_=func.coalesce(job["career_max"], of_junior))
    as_newcomer = _number(0 if years else points.NEVER_WORKED)
    off = case(
        (least > own, (least - own) * _number(points.A_YEAR_SHORT) + as_newcomer),
        (most + 1 <= own, (own - most) * _number(points.A_YEAR_OVER)),
        (is_internship, _number(points.INTERNSHIP)),
        (func.coalesce(least, most).is_(None), _number(points.NO_YEARS)),
        else_=(own - func.coalesce(least, 0)) * _number(points.A_YEAR_TO_SPARE),
    )
    return func.greatest(off, _number(points.WORST_YEARS))


def _skills(job: _Columns, weights: Weights) -> Points | None:
    """The cosine of the two sets, so that a long list of skills is no advantage to either."""
    if not (own := weights.own_skills):
        return None
    skills = job["skills"]
    shared = _sum(*(_if(skills.any_() == each, telling) for each, telling in own.items()))
    size = func.sqrt(func.greatest(func.cardinality(skills), _FEW_SKILLS), type_=Double)
    scale = points.ALL_SKILLS / sqrt(max(len(own), _FEW_SKILLS))
    cosine = case((skills.overlap(list(own)), shared * _number(scale) / size), else_=_number(0))
    if not weights.stacks:
        return cosine
    has_another = ~skills.overlap(weights.stacks) & skills.overlap(points.STACKS)
    return cosine + _if(has_another, points.OTHER_STACK)


def _education(job: _Columns, weights: Weights) -> Points | None:
    if not (own := weights.profile.education):
        return None
    return _if(job["education_min"].not_in(up_to(own)), points.DEGREE_LACKING)


def _place(job: _Columns, weights: Weights) -> Points | None:
    if not weights.places:
        return None
    places = job["places"]
    is_anywhere = (func.cardinality(places) == 0) | places.is_(None)
    choices = (
        (places.overlap(weights.places) | (job["arrangement"] == "remote"), 0),
        (is_anywhere | places.overlap(weights.near_places), points.NEAR_PLACE),
    )
    return func.coalesce(_first(choices), _number(points.FAR_PLACE))


def _words(job: _Columns, weights: Weights) -> Points:
    groups = [*by_points(weights.own_words), *by_points(weights.learned_words)]
    is_reserved = _mentions(job, weights.reserved_words) & ~job["search_text"].contains("가능")
    return _sum(
        _if(job["non_opening"].is_not(None) | is_reserved, points.NOT_FOR_EVERYONE),
        *(_if(_mentions(job, those), given) for given, those in groups),
    )


def _taste(job: _Columns, weights: Weights) -> Points:
    skills, companies = weights.learned_skills, by_points(weights.companies)
    return _sum(
        *(_if(job["skills"].any_() == each, given) for each, given in skills.items()),
        *(_if(job["company"].in_(those), given) for given, those in companies),
    )


def _mentions(job: _Columns, words: Iterable[str]) -> ColumnElement[bool]:
    every = [each for word in words for each in spellings(word)]
    text = job["search_text"]
    # PostgreSQL keeps 32 compiled patterns, so the words share one, which few titles reach.
    may_be_there = text.like(any_(literal([like_pattern_of(each) for each in every], Texts)))
    return may_be_there & text.regexp_match("|".join(map(pattern_of, every)))


def _number(value: float) -> Points:
    return literal(float(value), Double)


def _if(condition: ColumnElement[bool], given: float) -> Points:
    return case((condition, _number(given)), else_=_number(0))


def _first(choices: Iterable[tuple[ColumnElement[bool], float]]) -> Points:
    """NULL where none holds."""
    return case(*((condition, _number(given)) for condition, given in choices))


def _sum(*parts: Points | None) -> Points:
    return sum((each for each in parts if each is not None), _number(0))
