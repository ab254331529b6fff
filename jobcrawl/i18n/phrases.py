"""Dates, deadlines and experience, as job sites put them."""

from datetime import date, datetime

from babel.dates import format_skeleton

from jobcrawl.domain.fields.deadline import Deadline, DeadlineState
from jobcrawl.i18n import _, language, ngettext


def day(value: date, today: date) -> str:
    """`Thu, Mar 5` or `3월 5일 (목)`, with the year if it is another."""
    skeleton = "MMMEd" if value.year == today.year else "yMMMEd"
    return format_skeleton(skeleton, datetime(*value.timetuple()[:3]), locale=language())  # noqa: DTZ001


def short_day(value: date) -> str:
    """`Mar 5` or `3월 5일`."""
    return format_skeleton("MMMd", datetime(*value.timetuple()[:3]), locale=language())  # noqa: DTZ001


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
