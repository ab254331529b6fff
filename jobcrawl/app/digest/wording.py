"""The phrases of a digest, in the reader's language."""

import re
from collections.abc import Sequence
from datetime import date

from jobcrawl.app import acting
from jobcrawl.app.applications.rules.marks import Stage
from jobcrawl.app.digest.rules.digest import BACK_IN_VIEW, OWN, Change, Digest, Entry, News, Opening
from jobcrawl.app.digest.rules.troubles import Trouble
from jobcrawl.app.fit.wording import why
from jobcrawl.app.i18n import ENGLISH, N_, _, language, ngettext, phrases
from jobcrawl.domain.errors import Cause
from jobcrawl.domain.facts.deadline import Deadline, DeadlineState
from jobcrawl.domain.jobs.age import NEW_FOR_DAYS, Label
from jobcrawl.domain.jobs.standing import CLOSING_DAYS, REMOVED_SOURCE, Ending
from jobcrawl.domain.sources.state import State

_MOST_NAMES = 3
_ENDINGS = {
    Ending.SOURCE_CLOSED: N_("marked closed by the site"),
    Ending.DEADLINE_PASSED: N_("deadline passed"),
    Ending.LEFT_COMPANY_SITE: N_("removed from the company's site"),
    Ending.LEFT_SEARCH: N_("no longer in your search (it may still be open)"),
    Ending.STALE: N_("not seen for a month (it may still be open)"),
}
_COUNTS = {
    "closing": N_("%(count)d closing"),
    "new": N_("%(count)d new"),
    BACK_IN_VIEW: N_("%(count)d back in view"),
    "changed": N_("%(count)d changed"),
    "reopened": N_("%(count)d reopened"),
    "gone": N_("%(count)d gone"),
}
_NEWS = {News.NEW: N_("new"), News.REOPENED: N_("reopened")}
_STAGES: dict[str | None, str] = {
    Stage.SAVED: N_("saved"),
    Stage.APPLIED: N_("applied"),
    Stage.INTERVIEW: N_("interviewing"),
    Stage.OFFER: N_("offered"),
}
_TROUBLES = {
    State.BROKEN: N_("broken"),
    State.RECOVERED: N_("recovered"),
    State.HELD: N_("held"),
    State.FAILING: N_("failing"),
    State.DETAILS_FAILING: N_("descriptions not read"),
    State.FIELD_LOST: N_("some details no longer read"),
    State.REPAIRED: N_("site changed"),
    State.UNMATCHED: N_("no match"),
}
# The usual words of these ask for, or recall, a decision that is the owner's.
_FOR_MEMBERS = {
    "redirect_to_own_domain": N_("The page has moved to %(host)s, and waits to be allowed there."),
    "move_in_doubt": N_(
        "The new address lacks %(missing)s of the %(among)s open jobs, so it may be another"
        " company's. They stay open for now."
    ),
    "held_and_closed": N_("%(count)s postings vanished at once, and have been closed."),
}
_FOR_A_TERMINAL = re.compile(
    r"`|\b(jobcrawl|scrapy|pip|apt) [a-z]+ |(?<!\S)--[a-z]|\b[A-Z][A-Z0-9]+_[A-Z]"
)


def title(digest: Digest) -> str:
    return f"jobcrawl {digest.date}"


def headings() -> dict[str, str]:
    return {
        OWN: _("Your jobs"),
        "closing": _("Closing within %(days)d days", days=CLOSING_DAYS),
        "new": _("New"),
        BACK_IN_VIEW: _("Back in view"),
        "changed": _("Changed"),
        "reopened": _("Reopened"),
        "gone": _("Gone"),
    }


def summary(digest: Digest) -> str:
    """The first line of a digest, and all of a quiet one."""
    own, alerts = len(digest.own), digest.count_alerts()
    counts = [
        (own, _("%(count)d of your jobs", count=own)),
        (alerts, ngettext("%(num)d source alert", "%(num)d source alerts", alerts)),
    ]
    for name, entries in digest.as_shown().items():
        counts.append((len(entries), _(_COUNTS[name], count=len(entries))))
    news = ", ".join(words for count, words in counts if count) or _no_news(digest)
    collected = _(
        "Sources collected today: %(done)d of %(all)d", done=digest.collected, all=digest.sources
    )
    broken = ", " + _("%(count)d broken", count=digest.broken) if digest.broken else ""
    return f"{news}. {collected}{broken}."


def _no_news(digest: Digest) -> str:
    """The bare words are a promise that every source was read."""
    if digest.collected == digest.sources:
        return _("Nothing new")
    return _("Nothing new in what was read") if digest.collected else _("No source was read")


def describe_offline(names: Sequence[str]) -> str:
    return _(
        "Not reached: %(names)s. This computer may be offline. Collection resumes by itself.",
        names=_first_few(names),
    )


def _first_few(names: Sequence[str]) -> str:
    return ", ".join(names[:_MOST_NAMES]) + (", …" if names[_MOST_NAMES:] else "")


def describe_dropped(name: str) -> str:
    return _(
        "Notifications no longer reach “%(name)s”. To get them again, open Settings on that device"
        " and turn them on.",
        name=name,
    )


def _explain(message: str | None, for_channel: bool) -> str:
    """A plug-in's words, and a library's within ours, may be meant for a terminal."""
    cause = Cause.of(message or "")
    if cause.code in _FOR_MEMBERS and not acting.is_owner():
        return _(_FOR_MEMBERS[cause.code], **cause.values)
    words = phrases.explain(cause)
    is_foreign = cause.page_words is None or "detail" in cause.values
    is_unfit = for_channel and is_foreign and _FOR_A_TERMINAL.search(words)
    return _("The source's page says why.") if is_unfit else words


def describe_trouble(line: Sequence[Trouble], *, for_channel: bool = False) -> str:
    """One source's, or that of several with the same cause."""
    trouble, site = line[0], _site(line[0].platform)
    if len(line) == 1:
        source = _(
            "%(name)s on %(site)s (source %(id)d)",
            name=trouble.name,
            site=site,
            id=trouble.source_id,
        )
    else:
        names = _first_few([each.name for each in line])
        source = _(
            "%(count)d sources on %(site)s (%(names)s)", count=len(line), site=site, names=names
        )
    # What names one source is not said of all.
    causes = {_explain(each.cause, for_channel) for each in line}
    cause = causes.pop() if len(causes) == 1 else None
    said = [": ".join(filter(None, (_(_TROUBLES[trouble.kind]), source, cause)))]
    if trouble.stake and trouble.is_holding:
        said.append(phrases.stake(trouble.stake))
    if trouble.stand_in:
        site = _site(trouble.stand_in)
        said.append(_("Meanwhile its jobs are followed on %(site)s.", site=site))
    if left := sum(len(each.left_on_board) for each in line):
        said[-1] += "."  # A recovery has no cause to end its sentence.
        said.append(
            ngettext(
                "%(num)d job told meanwhile is only on the job board. It stays in your list until"
                " its deadline, but is no longer checked.",
                "%(num)d jobs told meanwhile are only on the job board. They stay in your list"
                " until their deadlines, but are no longer checked.",
                left,
            )
        )
    if trouble.offered_platform:
        site = _site(trouble.offered_platform)
        said.append(_("It seems to have moved to %(site)s.", site=site))
    return " ".join(filter(None, said))


def describe_command(trouble: Trouble) -> str:
    """For a trouble that needs a decision, and a reader who is at a terminal."""
    if trouble.move_command:
        return _("To follow it there, run: %(command)s", command=trouble.move_command)
    command = f"jobcrawl source accept {trouble.source_id}"
    if Cause.of(trouble.cause or "").code == "changes_held":
        return _("If the changes are real, run: %(command)s", command=command)
    return _("If they are really gone, run: %(command)s", command=command)


def describe_opening(opening: Opening, *, with_link: bool = True) -> str:
    name = _("Watch “%(name)s”", name=opening.name) if opening.watch_id else opening.name
    said = [_("%(count)d open now", count=opening.open)]
    if opening.matching is not None:
        said.append(_("%(count)d for your watches", count=opening.matching))
    if opening.url_is_one_job and with_link:
        said.append(_("the latest:"))
    return f"{name}: {', '.join(said)}"


def describe_more_openings(count: int) -> str:
    return _("And %(count)d more sources.", count=count)


def describe_new_matches(count: int) -> str:
    return ngettext(
        "jobcrawl now reads postings better, so your watches match %(num)d more open job.",
        "jobcrawl now reads postings better, so your watches match %(num)d more open jobs.",
        count,
    )


def remarks(entry: Entry, section: str, today: date, *, with_place: bool = True) -> list[str]:
    """What is said of a job between its title and its sites."""
    said = [*_dates(entry, today), entry.stage and _(_STAGES[entry.stage])]
    if entry.days_unanswered:
        said.append(_("no answer for %(days)s days", days=entry.days_unanswered))
    if entry.ending:
        said.append(_(_ENDINGS[entry.ending]))
        if entry.ending is Ending.DEADLINE_PASSED and entry.deadline_at:
            said.append(phrases.day(entry.deadline_at.date(), today))
        return list(filter(None, said))
    is_due = section == "closing" or entry.days_left is not None
    is_own = section == OWN
    has_moved = any(change.field == "deadline" for change in entry.changes)
    is_past_applying = is_own and entry.stage != Stage.SAVED
    news = None if entry.is_back_in_view else entry.news
    said += [
        positions_of(entry),
        why(entry.fit) if entry.fit else None,
        f"D-{entry.days_left}" if entry.days_left else None,
        _(_NEWS[news]) if news in _NEWS and section != news else None,
        entry.location if with_place and not is_own and entry.news is not News.CHANGED else None,
        _deadline(entry, today) if is_due or not (has_moved or is_past_applying) else None,
        *map(_change, entry.changes),
        *_background(entry, section, today),
        _("access restricted") if entry.restricted else None,
    ]
    return list(filter(None, said))


def positions_of(entry: Entry) -> str | None:
    return phrases.positions(entry.positions, entry.roles_not_stated, entry.positions_machine_read)


def sites_of(role: Sequence[Entry]) -> str:
    """Two searches of one board are one place to look."""
    copies = (copy for entry in role for copy in (entry.source, *entry.also_on))
    first, *others = dict.fromkeys(
        _site(REMOVED_SOURCE if copy.source_removed else copy.platform) for copy in copies
    )
    if not others:
        return first
    return _("%(site)s, also on %(others)s", site=first, others=", ".join(others))


def _site(platform: str) -> str:
    """In English it is the name that commands take."""
    return platform if language() == ENGLISH else phrases.site_name(platform)


def _background(entry: Entry, section: str, today: date) -> list[str]:
    """Without what the heading or the change says already, or an age that tells nothing."""
    if (job := entry.background) is None:
        return []
    has_moved = any(change.field == "deadline" for change in entry.changes)
    implied = (section, has_moved and Label.EXTENDED)
    labels = [each.name for each in phrases.labels(job, today) if each.label not in implied]
    is_telling = job.published_on or job.age(today) > NEW_FOR_DAYS
    return [phrases.age(job, today), *labels] if is_telling else labels


def _dates(entry: Entry, today: date) -> list[str]:
    unnamed = _("Next date")
    return [
        f"{each.what or unnamed}: {phrases.moment(each.at, today, day_only=each.day_only)}"
        for each in entry.dates
    ]


def _deadline(entry: Entry, today: date) -> str | None:
    if entry.deadline_unconfirmed:
        return phrases.unconfirmed_deadline()
    if entry.deadline_at is None:
        return None
    due = Deadline(DeadlineState.DATED, entry.deadline_at, entry.deadline_day_only)
    return phrases.deadline(due, today)


def _change(change: Change) -> str:
    name = _(phrases.FIELDS[change.field])
    if change.new is None:
        return _("%(field)s edited", field=name)
    old, new = (
        phrases.changed_value(change.field, each) for each in (change.old or "", change.new)
    )
    return f"{name}: {old} → {new}"
