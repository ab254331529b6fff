"""The reader's words for the values that jobcrawl stores."""

from collections.abc import Mapping
from datetime import datetime, time
from enum import StrEnum
from typing import Any

from jobcrawl import config, platforms
from jobcrawl.app.i18n import N_, _, language, phrases
from jobcrawl.domain.facts.deadline import Deadline
from jobcrawl.domain.facts.education import Education
from jobcrawl.domain.facts.employment import EmploymentType
from jobcrawl.domain.facts.roles import Role
from jobcrawl.domain.facts.vocabulary import display_name
from jobcrawl.domain.jobs.standing import REMOVED_SOURCE
from jobcrawl.domain.postings.posting import Status

_NAMES = {
    "stage": {
        "saved": N_("Saved"),
        "applied": N_("Applied"),
        "interview": N_("Interview"),
        "offer": N_("Offer"),
        "rejected": N_("Rejected"),
        "withdrawn": N_("Withdrawn"),
        "hidden": N_("Hidden"),
    },
    "arrangement": {
        "remote": N_("Remote"),
        "hybrid": N_("Hybrid"),
        "on_site": N_("On site"),
        "unknown": N_("Not stated"),
    },
    "employer_kind": phrases.EMPLOYER_KINDS,
    "field": {
        "title": N_("Title"),
        "company": N_("Company"),
        "location": N_("Location"),
        "career": N_("Experience"),
        "employment_type": N_("Employment"),
        "pay": N_("Pay"),
        "deadline": N_("Deadline"),
        "tags": N_("Tags"),
        "body": N_("Description"),
    },
    "event": {
        "discovered": N_("First seen"),
        "changed": N_("Changed"),
        "closed": N_("Closed"),
        "reopened": N_("Reopened"),
        "reposted": N_("Posted again"),
    },
    "ending": {
        "source_closed": N_("The site marked it closed"),
        "deadline_passed": N_("The deadline passed"),
        "not_found_twice": N_("It is no longer listed"),
        "left_company_site": N_("Taken down from the company's site"),
        "left_search": N_("No longer in your search; it may still be open"),
        "stale": N_("Not seen for a month; it may still be open"),
    },
    "link": {
        "manual": N_("You linked them"),
        "same_id": N_("The same posting on the same job board"),
        "same_title": N_("The same company and title"),
        "alias": N_("The same title, under another name of the company"),
        "same_requisition": N_("The same reference number, and a similar title"),
        "similar_title": N_("The same company, and a similar title"),
        "retitled": N_("The same title until one was edited"),
        "replaced": N_("Posted again"),
    },
    "source_log": {
        "added": N_("Added"),
        "edited": N_("Edited"),
        "collect requested": N_("Collection requested"),
        "disabled": N_("Paused"),
        "enabled": N_("Resumed"),
        "accepted": N_("Vanished postings closed"),
        "changes_accepted": N_("Changes accepted"),
        "permitted": N_("The site's permission recorded"),
        "permit revoked": N_("The site's permission withdrawn"),
        "parked": N_("Daily collection stopped"),
        "unparked": N_("Daily collection resumed"),
        "new address found": N_("A new address found"),
        "move requested": N_("A new address given"),
        "added for a move": N_("Given as an employer's new address"),
        "moved": N_("Jobs moved to the new address"),
        "stand-in began": N_("A job board began to stand in"),
        "stand-in ended": N_("The job board ceased to stand in"),
    },
}


def name_of(value: str | None, kind: str = "") -> str:
    known = _NAMES.get(kind, {}).get(value or "")
    return _(known) if known else (value or "").replace("_", " ")


def experience(posting: Mapping[str, Any]) -> str:
    return (
        phrases.career(posting["career_min"], posting["career_max"]) or posting.get("career") or ""
    )


def employment(posting: Mapping[str, Any]) -> str:
    kinds = map(EmploymentType, posting["employment_types"] or ())
    return ", ".join(map(_shown, kinds)) or posting["employment_type"] or ""


def role_names(position: Mapping[str, Any]) -> str:
    """Without one that only repeats the position's name."""
    names = map(_shown, map(Role, position["roles"]))
    return ", ".join(each for each in names if each != position["name"])


def education(least: str | None) -> str:
    if least in (None, Education.NONE):
        return _shown(Education.NONE) if least else ""
    return _("%(level)s or higher", level=_shown(Education(least or "")))


def _shown(value: StrEnum) -> str:
    return display_name(value, "ko" if language() == "ko" else "en")


def origin(posting: Mapping[str, Any]) -> str:
    """`Listed.origin`, for a record."""
    return REMOVED_SOURCE if posting["source_removed"] else str(posting["platform"])


def where(platform: str) -> str:
    """A job seeker knows the job boards by name, but not the systems behind career sites."""
    is_own = any(p.name == platform and not p.capabilities.is_aggregator for p in platforms.every())
    return _("Career site") if is_own else phrases.site_name(platform)


def changed_value(text: str, field: str) -> str:
    if text == "none":
        return _("Not stated")
    return phrases.changed_value(field, text.removesuffix(" 23:59"))


def moment(at: datetime | None, day_only: bool = False) -> str:
    return phrases.moment(at, config.today(), day_only=day_only) if at else ""


def deadline(job: Mapping[str, Any]) -> str:
    due, today = _deadline_of(job), config.today()
    if job["status"] != Status.OPEN:
        return phrases.former_deadline(due, today)
    if job["deadline_unconfirmed"]:
        return f"{phrases.unconfirmed_deadline()} ({moment(due.at, due.day_only)})"
    return phrases.deadline(due, today)


def exact_deadline(posting: Mapping[str, Any]) -> str:
    """For text that is read on another day, where "tomorrow" would be wrong."""
    due = _deadline_of(posting)
    if due.at is None:
        return phrases.deadline(due, config.today())
    return f"{due.at:%Y-%m-%d}" if due.day_only else f"{due.at:%Y-%m-%d %H:%M}"


def _deadline_of(posting: Mapping[str, Any]) -> Deadline:
    at = posting["deadline_at"]
    return Deadline(posting["deadline_state"], at, bool(at and at.time() >= time(23, 59)))


def exact_moment(at: datetime, day_only: bool) -> str:
    return phrases.exact_moment(at.astimezone(config.zone()), config.today(), day_only=day_only)


def exact_span(date: Mapping[str, Any]) -> str:
    """One of a job's dates, with its end if that was given."""
    return exact_moment(date["at"], date["day_only"]) + until(date)


def until(date: Mapping[str, Any]) -> str:
    if (end := date["ends_at"]) is None:
        return ""
    if end.date() == date["at"].date():
        return f"~{end:%H:%M}"
    return f" ~ {exact_moment(end, day_only=end.time() >= time(23, 59))}"
