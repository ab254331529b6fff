"""A job's age and labels in the reader's words, each with its evidence."""

from datetime import date
from typing import NamedTuple

from jobcrawl.domain.postings.background import Background, Label
from jobcrawl.domain.postings.non_openings import NonOpening
from jobcrawl.i18n import N_, _, ngettext, phrases

_KINDS = {
    NonOpening.TALENT_POOL: N_("Talent pool"),
    NonOpening.CHAT: N_("Chat or event"),
    NonOpening.NOTICE: N_("Notice only"),
    NonOpening.TEST: N_("Test posting"),
}


class Worded(NamedTuple):
    label: Label
    name: str
    evidence: str


def age(job: Background, today: date) -> str:
    days = job.age(today)
    count = f"{days:,}"
    if job.ended_on:
        return ngettext("was open %(count)s day", "was open %(count)s days", days, count=count)
    if days == 0:
        return _("posted today") if job.published_on else _("first seen today")
    if job.may_be_older:
        return ngettext(
            "open at least %(count)s day", "open at least %(count)s days", days, count=count
        )
    return ngettext("%(count)s day old", "%(count)s days old", days, count=count)


def age_evidence(job: Background, today: date) -> str:
    day = phrases.day(job.since, today)
    if job.published_on:
        return _("The site dates it %(day)s.", day=day)
    return _("First seen on %(day)s. No site gives its date.", day=day)


def labels(job: Background, today: date) -> list[Worded]:
    return [Worded(label, *_word(label, job, today)) for label in job.labels(today)]


def summary(job: Background, today: date) -> str:
    """For one line of text: `120 days old, Long open, Re-posted 2 times`."""
    return ", ".join([age(job, today), *(each.name for each in labels(job, today))])


def _word(label: Label, job: Background, today: date) -> tuple[str, str]:
    def day(when: date) -> str:
        return phrases.day(when, today)

    if label is Label.NO_OPENING and job.non_opening:
        evidence = _("Probably no opening: it says “%(words)s”.", words=job.non_opening.words)
        return _(_KINDS[job.non_opening.value]), evidence
    if label is Label.UNLISTED and job.unlisted_since:
        return _("No longer listed"), _(
            "Missing from the site's list since %(day)s, but its own page has not shown it closed.",
            day=day(job.unlisted_since),
        )
    if label is Label.LONG_OPEN:
        return _("Long open"), age_evidence(job, today)
    if label is Label.BACK_IN_VIEW:
        days = {"published": day(job.since), "seen": day(job.first_seen_on)}
        return _("Back in view"), _("Published on %(published)s, first seen on %(seen)s.", **days)
    if label is Label.REPOSTED:
        name = ngettext("Re-posted %(num)d time", "Re-posted %(num)d times", len(job.reposted_on))
        days_listed = ", ".join(map(day, job.reposted_on))
        return name, _("The same text came back as a new posting on %(days)s.", days=days_listed)
    moves = ", ".join(f"{day(old)} → {day(new)}" for old, new in job.extensions)
    return _("Deadline extended"), moves
