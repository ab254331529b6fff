"""What the pages say of adding sources, and of their silence."""

from collections.abc import Iterable, Mapping
from typing import Any

from jobcrawl import config
from jobcrawl.app.i18n import N_, _, ngettext
from jobcrawl.domain.sources.health import days_of_silence
from jobcrawl.domain.sources.search_urls import by_kind

_FILTER_KINDS = {
    "keyword": N_("Keyword"),
    "education": N_("Education"),
    "experience": N_("Experience"),
    "place": N_("Location"),
    "employment": N_("Employment"),
    "arrangement": N_("Remote"),
    "pay": N_("Pay"),
    "skill": N_("Skill"),
    "category": N_("Category"),
    "industry": N_("Industry"),
    "company": N_("Kind of company"),
    "other": N_("Other filters"),
}


def dropped_filters(filters: Iterable[str]) -> str:
    """By what they filter. A value is shown only where it is words, and not the site's code."""
    said = []
    for kind, those in by_kind(filters).items():
        name, values = _(_FILTER_KINDS[kind]), [each.value for each in those if each.is_in_words]
        said.append(f"{name} ({', '.join(values)})" if len(values) == len(those) else name)
    return ", ".join(said)


def outcome(*, added: int, resumed: int = 0, paused: int = 0, followed: int = 0) -> str:
    """`paused` and `followed` count the sources that were there, and are left as they were."""
    said = (
        added and ngettext("Added %(num)d source.", "Added %(num)d sources.", added),
        resumed
        and ngettext("Resumed %(num)d paused source.", "Resumed %(num)d paused sources.", resumed),
        followed
        and ngettext(
            "%(num)d source was already followed.",
            "%(num)d sources were already followed.",
            followed,
        ),
        paused
        and ngettext(
            "%(num)d source was already there, and is paused. Resume it to collect again.",
            "%(num)d sources were already there, and are paused. Resume them to collect again.",
            paused,
        ),
    )
    return " ".join(each for each in said if each)


def describe_silence(sources: Iterable[Mapping[str, Any]]) -> str | None:
    """Of an overview's sources. One that is paused or has moved is meant to be silent."""
    read_at = (each["last_success_at"] for each in sources if each["status"] != "disabled")
    if not (days := days_of_silence(read_at, config.today())):
        return None
    return _(
        "Nothing has been collected for %(days)d days. New jobs, changes and deadlines may be"
        " missing here.",
        days=days,
    )
