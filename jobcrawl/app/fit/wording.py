"""A fit and a profile in words."""

from enum import StrEnum
from textwrap import shorten

from jobcrawl.app.fit.rules.profile import Profile
from jobcrawl.app.fit.rules.reasons import Fit
from jobcrawl.app.i18n import _, language, phrases
from jobcrawl.domain.facts.education import Education
from jobcrawl.domain.facts.roles import Role
from jobcrawl.domain.facts.vocabulary import display_name
from jobcrawl.store.database import Record


def why(fit: Fit) -> str:
    """Such as "Kotlin, Spring · 경력 3~7년". Empty where nothing speaks for the job."""
    shared = ", ".join(dict.fromkeys([*fit.skills, *fit.words]))
    parts = (
        fit.position if fit.roles or shared else None,
        shared or (None if fit.position else ", ".join(name(Role(each)) for each in fit.roles)),
        phrases.career(*fit.years) if fit.are_years_met and (fit.roles or shared) else None,
        _("like jobs that you chose") if fit.is_like_marked and not fit.roles else None,
    )
    return " · ".join(filter(None, parts))


def lacks(fit: Fit) -> list[str]:
    return [
        *([phrases.career(fit.years[0], None)] if fit.are_years_lacking else []),
        *([name(Education(fit.lacking_education))] if fit.lacking_education else []),
        *fit.lacking_skills,
    ]


def in_words(fit: Fit) -> Record:
    return {"why": why(fit), "lacks": lacks(fit), "position": fit.position}


def name(value: StrEnum) -> str:
    return display_name(value, "ko" if language() == "ko" else "en")


def years(career: float | None) -> float | None:
    """5, and not 5.0."""
    return int(career) if career is not None and career == int(career) else career


def headline(profile: Profile) -> str:
    """Such as "백엔드 · 경력 5년"."""
    career = None if profile.career is None else phrases.career(0, 0)
    if profile.career:
        career = _("years of experience: %(value)s", value=years(profile.career))
    roles = ", ".join(name(Role(each)) for each in profile.roles) or ", ".join(profile.skills[:3])
    return " · ".join(filter(None, (shorten(roles, 60, placeholder="…"), career)))
