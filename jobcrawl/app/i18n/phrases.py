"""Dates, deadlines, experience, ages and the names of sites, in the reader's words."""

import csv
import re
from collections.abc import Mapping, Sequence
from datetime import date, datetime
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

from babel.dates import format_date, format_skeleton

from jobcrawl.app.i18n import ENGLISH, N_, _, language, ngettext, translations
from jobcrawl.domain.errors import Cause
from jobcrawl.domain.facts.career import parse_career
from jobcrawl.domain.facts.deadline import Deadline, DeadlineState
from jobcrawl.domain.facts.employment import parse_employment
from jobcrawl.domain.facts.non_openings import NonOpening
from jobcrawl.domain.facts.vocabulary import display_name
from jobcrawl.domain.jobs.age import LONG_OPEN_DAYS, JobAge, Label
from jobcrawl.domain.jobs.standing import REMOVED_SOURCE
from jobcrawl.domain.names.employer_kinds import EmployerKind
from jobcrawl.domain.postings.held_values import HeldValue, Stake
from jobcrawl.domain.postings.posting import ClosedReason, Status

_MAN = 10_000
_PAY_PERIODS = {
    "year": N_("%(amount)s a year"),
    "month": N_("%(amount)s a month"),
    "week": N_("%(amount)s a week"),
    "day": N_("%(amount)s a day"),
    "hour": N_("%(amount)s an hour"),
}
EMPLOYER_KINDS: dict[str, str] = {
    EmployerKind.LARGE: N_("Large company"),
    EmployerKind.PUBLIC: N_("Public sector"),
    EmployerKind.FINANCE: N_("Finance"),
    EmployerKind.IT: N_("IT"),
    EmployerKind.FOREIGN: N_("Foreign company"),
    EmployerKind.AGENCY: N_("Agency or headhunter"),
}
_KINDS = {
    NonOpening.TALENT_POOL: N_("Talent pool"),
    NonOpening.CHAT: N_("Chat or event"),
    NonOpening.NOTICE: N_("Notice only"),
    NonOpening.TEST: N_("Test posting"),
}
_CLOSURES = {
    ClosedReason.NOT_FOUND_TWICE: N_("Closed %(day)s: it left the site's list."),
    ClosedReason.DEADLINE_PASSED: N_("Closed %(day)s: its deadline passed."),
    ClosedReason.SOURCE_CLOSED: N_("Closed %(day)s: it was marked as closed."),
}
# As `content.difference` writes them.
_CHANGED_VALUES = (N_("none"), N_("always open"))
_CHANGED_PAY = re.compile(r"([\d,]+\.?\d*)(?:–([\d,]+\.?\d*))?(?: (\S+))??(?: per (\w+))?")
_HANGUL = re.compile("[가-힣]")
_MOST_OWN_JOBS = 5
_MOST_POSITIONS = 3
FIELDS = {
    "title": N_("title"),
    "company": N_("company"),
    "location": N_("location"),
    "career": N_("career"),
    "employment_type": N_("employment"),
    "pay": N_("pay"),
    "tags": N_("tags"),
    "body": N_("description"),
    "full_text": N_("description"),
    "deadline": N_("deadline"),
}


def day(value: date, today: date) -> str:
    """`Thu, Mar 5` or `3월 5일 (목)`, with the year if it is another."""
    skeleton = "MMMEd" if value.year == today.year else "yMMMEd"
    return format_skeleton(skeleton, datetime(*value.timetuple()[:3]), locale=language())  # noqa: DTZ001


def short_day(value: date) -> str:
    """`Mar 5` or `3월 5일`."""
    return format_skeleton("MMMd", datetime(*value.timetuple()[:3]), locale=language())  # noqa: DTZ001


def month(value: date) -> str:
    """`March 2026` or `2026년 3월`."""
    return format_skeleton("yMMMM", datetime(*value.timetuple()[:3]), locale=language())  # noqa: DTZ001


def weekday(value: date) -> str:
    return format_date(value, "E", locale=language())


def near_day(value: date, today: date) -> str:
    words = {-1: _("yesterday"), 0: _("today"), 1: _("tomorrow")}
    return words.get((value - today).days) or day(value, today)


def moment(at: datetime, today: date, *, day_only: bool = False) -> str:
    return near_day(at.date(), today) + ("" if day_only else f" {at:%H:%M}")


def exact_moment(at: datetime, today: date, *, day_only: bool) -> str:
    """Never "tomorrow": it shows how a typed date was read."""
    return day(at.date(), today) + ("" if day_only else f" {at:%H:%M}")


def countdown(last_day: date, today: date) -> str:
    """`D-3`, or `오늘 마감`."""
    days = (last_day - today).days
    if days < 0:
        return _("closed")
    return f"D-{days}" if days else _("closes today")


def unconfirmed_deadline() -> str:
    return _("deadline passed, not confirmed")


def deadline(value: Deadline, today: date) -> str:
    """`closes tomorrow 18:00` or `상시채용`; empty where the site does not say."""
    if value.at is None:
        return _("always open") if value.state == DeadlineState.OPEN_ENDED else ""
    when = moment(value.at, today, day_only=value.day_only)
    if value.at.date() < today:
        return _("closed %(when)s", when=when)
    return _("closes %(when)s", when=when)


def former_deadline(value: Deadline, today: date) -> str:
    """For a job that has closed, where "closes today" would be an invitation."""
    if value.at is None:
        return ""
    return _("deadline was %(when)s", when=exact_moment(value.at, today, day_only=value.day_only))


def closure(posting: Mapping[str, Any], today: date) -> str | None:
    """When and why it stopped being open."""
    if posting["status"] != Status.OPEN:
        if posting["platform"] == "manual" and posting["ended_at"] == posting["first_seen_at"]:
            return None  # It was imported as over, and nobody knows since when.
        when = near_day(posting["ended_at"].date(), today)
        if posting.get("left_search"):
            return _("It left your search %(day)s. It may still be open.", day=when)
        return _(_CLOSURES[posting["closed_reason"]], day=when)
    if posting["paused_at"]:
        when = near_day(posting["paused_at"].date(), today)
        if posting["from_stand_in"]:
            return _(
                "It was found on a job board while the employer's own site could not be read."
                " Checking there ended %(day)s. It may still be open.",
                day=when,
            )
        return _("Its source was switched off %(day)s. It may still be open.", day=when)
    return None


def career(least: int | None, most: int | None) -> str:
    """`신입` or `경력 3년↑`, from a posting's years; empty where it states none."""
    match least, most:
        case None, None:
            return ""
        case _, 0:
            return _("entry level")
        case 0, None:
            return _("any experience")
        case 0, int(years):
            return ngettext("entry level to %(num)d year", "entry level to %(num)d years", years)
        case None, int(years):
            return ngettext("up to %(num)d year", "up to %(num)d years", years)
        case _, None:
            return _("%(least)d+ years", least=least)
    if least == most:
        return ngettext("%(num)d year", "%(num)d years", least or 0)
    return _("%(least)d–%(most)d years", least=least, most=most)


class Worded(NamedTuple):
    label: Label
    name: str
    evidence: str


def age(job: JobAge, today: date) -> str:
    days = job.age(today)
    count = f"{days:,}"
    if job.ended_on:
        return ngettext("was open %(count)s day", "was open %(count)s days", days, count=count)
    if days == 0:
        return _("posted today") if job.is_dated else _("first seen today")
    if job.may_be_older:
        return ngettext(
            "open at least %(count)s day", "open at least %(count)s days", days, count=count
        )
    if not job.is_dated:
        return ngettext(
            "first seen %(count)s day ago", "first seen %(count)s days ago", days, count=count
        )
    return ngettext("%(count)s day old", "%(count)s days old", days, count=count)


def age_evidence(job: JobAge, today: date) -> str:
    since = day(job.since, today)
    if job.is_dated:
        return _("The site dates it %(day)s.", day=since)
    if job.published_on:
        return _("First seen on %(day)s, before the date that a site gives.", day=since)
    return _("First seen on %(day)s. No date from a site is known.", day=since)


def labels(job: JobAge, today: date) -> list[Worded]:
    return [Worded(label, *_word(label, job, today)) for label in job.labels(today)]


def age_summary(job: JobAge, today: date) -> str:
    """For one line of text: `120 days old, Long open, Re-posted 2 times`."""
    return ", ".join([age(job, today), *(each.name for each in labels(job, today))])


def _word(label: Label, job: JobAge, today: date) -> tuple[str, str]:
    def on(when: date) -> str:
        return day(when, today)

    if label is Label.NO_OPENING and job.non_opening:
        evidence = _("Probably no opening: it says “%(words)s”.", words=job.non_opening.words)
        return _(_KINDS[job.non_opening.value]), evidence
    if label is Label.UNLISTED and job.unlisted_since:
        return _("No longer listed"), _(
            "Missing from the site's list since %(day)s, but its own page has not shown it closed.",
            day=on(job.unlisted_since),
        )
    if label is Label.LONG_OPEN:
        return _("Long open"), _("Up for %(days)d days or more.", days=LONG_OPEN_DAYS)
    if label is Label.BACK_IN_VIEW:
        days = {"published": on(job.since), "seen": on(job.first_seen_on)}
        return _("Back in view"), _("Published on %(published)s, first seen on %(seen)s.", **days)
    if label is Label.REPOSTED:
        name = ngettext("Re-posted %(num)d time", "Re-posted %(num)d times", len(job.reposted_on))
        days_listed = ", ".join(map(on, job.reposted_on))
        return name, _("The same text came back as a new posting on %(days)s.", days=days_listed)
    moves = ", ".join(f"{on(old)} → {on(new)}" for old, new in job.extensions)
    return _("Deadline extended"), moves


def site_name(platform: str) -> str:
    if platform == REMOVED_SOURCE:
        return _("Source removed")
    return _site_names().get(platform, {}).get(language()) or platform.replace("_", " ").title()


@cache
def _site_names() -> dict[str, dict[str, str]]:
    with Path(__file__).with_name("sites.tsv").open(encoding="utf-8", newline="") as file:
        return {row["platform"]: row for row in csv.DictReader(file, dialect="excel-tab")}


def notice(declared: str | None) -> str:
    return translations().gettext(declared) if declared else ""


def explain(message: str | None) -> str:
    """An error for a job seeker. Words that have no code, such as a plug-in's, stay as they are."""
    cause = Cause.of(message or "")
    if cause.page_words is None:
        return cause[:1].upper() + cause[1:]
    values = {name: explain(it) if name == "cause" else it for name, it in cause.values.items()}
    if "board" in values:
        values["board"] = site_name(values["board"])
    if "fields" in values:
        values["fields"] = ", ".join(_(FIELDS.get(e, e)) for e in values["fields"].split(", "))
    if "day" in values:  # With its year, which may be the mistake.
        values["day"] = day(date.fromisoformat(values["day"]), today=date.min)
    return _(cause.page_words, **values)


def pay(posting: Mapping[str, Any], prefix: str = "") -> str:
    """`연봉 4,000~5,500만원`. With the prefix `body_`, the pay that the description states."""
    least, most, currency, period = (
        posting.get(f"{prefix}pay_{name}") for name in ("min", "max", "currency", "period")
    )
    ends = list(dict.fromkeys(end for end in (least, most) if end is not None))
    if not ends:
        return ""
    if language() == "ko" and currency == "KRW":
        unit, word = (1, "원") if any(end % _MAN for end in ends) else (_MAN, "만원")
        amount = "~".join(f"{end / unit:,.12g}" for end in ends) + word
    else:
        amount = f"{'–'.join(f'{end:,.12g}' for end in ends)} {currency or ''}".strip()
    if most is None:
        amount = _("%(amount)s or more", amount=amount)
    elif least is None:
        amount = _("up to %(amount)s", amount=amount)
    return _(_PAY_PERIODS[period], amount=amount) if period in _PAY_PERIODS else amount


def changed_value(field: str, text: str) -> str:
    """One side of a change. It is English, as JSON has it, or else in the site's own words."""
    if text in _CHANGED_VALUES:
        return _(text)
    if language() == ENGLISH or _HANGUL.search(text):
        return text
    if field == "pay" and (found := _CHANGED_PAY.fullmatch(text)):
        least, most = (float(each.replace(",", "")) for each in (found[1], found[2] or found[1]))
        values = {"pay_min": least, "pay_max": most, "pay_currency": found[3]}
        return pay(values | {"pay_period": found[4]})
    if field == "career":
        years = parse_career(text)
        return career(years.minimum, years.maximum) or text
    if field == "employment_type":
        return ", ".join(display_name(each, "ko") for each in parse_employment(text)) or text
    return text


def held_value(value: HeldValue) -> str:
    old, new = (changed_value(value.field, each) for each in (value.old, value.new))
    return f"{_(FIELDS[value.field])}: {old} → {new}"


def stake(held: Stake) -> str:
    said, own = [], held.own_jobs
    if own:
        names = ", ".join(own[:_MOST_OWN_JOBS])
        if more := len(own[_MOST_OWN_JOBS:]):
            names = _("%(names)s and %(count)d more", names=names, count=more)
        said.append(_("Your jobs among them: %(names)s.", names=names))
    for each in held.examples:
        change = held_value(each)
        said.append(_("For example “%(title)s” (%(change)s).", title=each.title, change=change))
    return " ".join(said)


def positions(
    names: Sequence[str], are_unstated: bool, is_machine_read: bool = False
) -> str | None:
    """The positions inside a posting that met a search."""
    if are_unstated:
        return _("General recruitment: roles not stated")
    if not names:
        return None
    shown = ", ".join(names[:_MOST_POSITIONS])
    if more := len(names[_MOST_POSITIONS:]):
        shown = _("%(names)s and %(count)d more", names=shown, count=more)
    said = _("Position: %(names)s", names=shown)
    return f"{said} ({_('machine-read')})" if is_machine_read else said
