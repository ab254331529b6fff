"""Why a job fits, and what it asks for that the profile lacks."""

from dataclasses import dataclass
from typing import NamedTuple, Self

from jobcrawl.app.fit.rules.specialities import spellings
from jobcrawl.app.fit.rules.weights import ANY_ROLE, COMMON_SKILLS, PROMISING, Weights, telling
from jobcrawl.domain.facts.education import Education, up_to
from jobcrawl.domain.facts.skills import implied_by
from jobcrawl.domain.terms import contains_term

_MOST_SKILLS = 3


class Asked(NamedTuple):
    """By a posting's best position, or by the whole posting where it has none."""

    position: str | None
    roles: list[str] | None
    career_min: int | None
    career_max: int | None
    education_min: str | None
    search_text: str | None
    skills: list[str] | None


@dataclass(frozen=True, kw_only=True)
class Fit:
    score: float
    """Higher is better. It is never shown, since it measures nothing."""
    position: str | None
    roles: list[str]
    skills: list[str]
    words: list[str]
    years: tuple[int | None, int | None]
    are_years_met: bool | None
    is_like_marked: bool
    lacking_skills: list[str]
    lacking_education: str | None
    are_years_lacking: bool

    @property
    def is_promising(self) -> bool:
        return self.score > PROMISING / 2

    @classmethod
    def of(cls, asked: Asked, score: float, weights: Weights) -> Self:
        profile, roles, skills = weights.profile, asked.roles or [], asked.skills or []
        years, least, most = profile.career, asked.career_min, asked.career_max
        is_short = years is not None and years < (least or 0)
        is_over = years is not None and most is not None and years >= most + 1
        schooling, reached = asked.education_min, up_to(profile.education or Education.DOCTOR)
        unknown = set(skills) - set(weights.own_skills) - COMMON_SKILLS
        return cls(
            score=score,
            position=asked.position,
            roles=[each for each in roles if weights.stated_roles.get(each, 0) > ANY_ROLE],
            skills=_most_telling([each for each in skills if each in weights.own_skills]),
            words=[each for each in profile.words if _is_in(each, asked.search_text or "")][:2],
            years=(least, most),
            are_years_met=None if years is None else not (is_short or is_over),
            is_like_marked=any(each in weights.liked_roles for each in roles),
            # One who has named no skill has not said that they lack any.
            lacking_skills=_most_telling([s for s in skills if s in unknown and profile.skills]),
            lacking_education=None if schooling in reached else schooling,
            are_years_lacking=is_short,
        )


def _most_telling(skills: list[str]) -> list[str]:
    """Spring Boot says Spring already."""
    kept = [each for each in skills if each not in implied_by(skills)]
    return sorted(kept, key=lambda each: -telling(each))[:_MOST_SKILLS]


def _is_in(word: str, text: str) -> bool:
    return any(contains_term(text, each) for each in spellings(word))
