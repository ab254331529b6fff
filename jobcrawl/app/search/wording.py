"""How a search was read, why a job met it, and why a job is closed, in the reader's words."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from datetime import date
from typing import Any

from sqlalchemy import Connection

from jobcrawl import config
from jobcrawl.app.i18n import ENGLISH, N_, _, language, phrases
from jobcrawl.app.search.queries.jobs import Reason
from jobcrawl.app.search.queries.matcher import Matcher
from jobcrawl.app.search.rules.clauses import Check, Clause, Subject, Term, read_criteria
from jobcrawl.app.search.rules.criteria import Criteria, Due
from jobcrawl.app.search.rules.names import nearest_places
from jobcrawl.app.search.rules.typed import unquoted
from jobcrawl.domain.facts.arrangement import Arrangement
from jobcrawl.domain.facts.deadline import Deadline, DeadlineState
from jobcrawl.domain.facts.employment import EmploymentType
from jobcrawl.domain.facts.roles import Level, Role
from jobcrawl.domain.facts.vocabulary import display_name
from jobcrawl.domain.names.near_misses import NearMiss, NearMissError
from jobcrawl.domain.postings.posting import ClosedReason, Status

_LONGEST_EVIDENCE = 60
_VOCABULARIES: dict[str, type[Role | Level | EmploymentType]] = {
    Subject.ROLE: Role,
    Subject.LEVEL: Level,
    Subject.EMPLOYMENT: EmploymentType,
}
_NAMES: dict[str, Mapping[Any, str]] = {
    Subject.ARRANGEMENT: {
        Arrangement.REMOTE: N_("Remote"),
        Arrangement.HYBRID: N_("Hybrid"),
        Arrangement.ON_SITE: N_("On site"),
        Arrangement.UNKNOWN: N_("Not stated"),
    },
    Subject.DEADLINE: {
        Due.TODAY: N_("today"),
        Due.THREE_DAYS: N_("within 3 days"),
        Due.WEEK: N_("within a week"),
        Due.MONTH: N_("within 30 days"),
        Due.OPEN_ENDED: N_("always open"),
    },
}
_CHECKS = {
    Subject.ROLE: N_("role %(value)s"),
    Subject.LEVEL: N_("level %(value)s"),
    Subject.EMPLOYMENT: N_("employment %(value)s"),
    Subject.SKILL: N_("skill %(value)s"),
    Subject.PLACE: N_("place %(value)s"),
    Subject.COMPANY: N_("company %(value)s"),
    Subject.CAREER: N_("years of experience: %(value)s"),
    Subject.ARRANGEMENT: N_("way of working: %(value)s"),
    Subject.SOURCE: N_("from source %(value)s"),
    Subject.DEADLINE: N_("deadline: %(value)s"),
    Subject.AGE: N_("at most %(value)s days old"),
    Subject.OPENING: N_("no talent pools or notices"),
    Subject.HEADING: N_("“%(value)s” in the title, place or tags"),
    Subject.BODY: N_("“%(value)s” in the description"),
    Subject.NO_PLACE: N_("no place stated"),
    Subject.NO_EMPLOYMENT: N_("no employment type stated"),
}
_PLAIN_TO_SEE = (Subject.SOURCE, Subject.AGE, Subject.OPENING)
_CLOSURES = {
    ClosedReason.NOT_FOUND_TWICE: N_("Closed %(day)s: it left the site's list."),
    ClosedReason.DEADLINE_PASSED: N_("Closed %(day)s: its deadline passed."),
    ClosedReason.SOURCE_CLOSED: N_("Closed %(day)s: it was marked as closed."),
}


def name_of(subject: str, value: str) -> str:
    """A fact's value as people call it."""
    if vocabulary := _VOCABULARIES.get(subject):
        return display_name(vocabulary(value), "en" if language() == ENGLISH else "ko")
    return _(_NAMES[subject][value]) if subject in _NAMES else value


def choices() -> dict[str, dict[str, str]]:
    """For each fact with a fixed set of values, their names."""
    subjects: dict[str, Iterable[str]] = {**_VOCABULARIES, **_NAMES}
    return {s: {value: name_of(s, value) for value in values} for s, values in subjects.items()}


def read_as(criteria: Criteria) -> list[str]:
    """One line for each thing that must hold, such as `백엔드 → role backend`."""
    return [describe(clause) for clause in read_criteria(criteria)]


def describe(clause: Clause) -> str:
    is_words = clause.field in ("include", "require", "exclude")
    parts = map(_word, clause.terms) if is_words else map(_check, clause.checks)
    either = _(" or ").join(parts)
    return _("not: %(words)s", words=either) if clause.excludes else either


def why(reasons: Sequence[Reason]) -> list[str]:
    return [_reason(*reason) for reason in reasons if reason.check.subject not in _PLAIN_TO_SEE]


def warnings(db: Connection, criteria: Criteria) -> list[str]:
    """One for each place or company that has never matched a posting."""
    return list(map(_warning, _unmatched(db, criteria)))


def refuse_near_misses(db: Connection, criteria: Criteria, stored: Criteria | None = None) -> None:
    """A name that a watch has `stored` already is not asked about again."""
    if misses := [
        each
        for each in _unmatched(db, criteria)
        if each.suggestions and not (stored and each.typed in stored.values(each.field))
    ]:
        raise NearMissError(misses)


def remarks(job: Mapping[str, Any], today: date) -> dict[str, str | None]:
    """What a list says of a job, besides the site's own words."""
    is_in_body = job["body_deadline_at"] and not job["deadline_at"]
    prefix = "body_" if is_in_body else ""
    at, day_only = job[f"{prefix}deadline_at"], job[f"{prefix}deadline_day_only"]
    state = DeadlineState.DATED if at else DeadlineState(job["deadline_state"])
    due = phrases.deadline(Deadline(state, at, day_only), today)
    return {
        "due": _("%(deadline)s, says the description", deadline=due) if is_in_body else due,
        "closure": closure(job, today),
    }


def closure(job: Mapping[str, Any], today: date) -> str | None:
    """When and why it stopped being open. `disabled_at` is its source's."""
    if job["status"] != Status.OPEN:
        day = phrases.near_day(job["closed_at"].date(), today)
        return _(_CLOSURES[job["closed_reason"]], day=day)
    if job["disabled_at"]:
        day = phrases.near_day(job["disabled_at"].date(), today)
        return _("Its source was switched off %(day)s. It may still be open.", day=day)
    return None


def _word(term: Term) -> str:
    if not term.is_text:
        meaning = _(" or ").join(map(_check, term.checks))
    else:
        spellings = ", ".join(c.value for c in term.checks if c.subject is Subject.HEADING)
        meaning = (
            _("“%(words)s” anywhere in the posting", words=spellings)
            if term.checks[-1].subject is Subject.BODY
            else _("“%(words)s” in the title, company, place or tags", words=spellings)
        )
    return f"{term.typed} → {meaning}"


def _check(check: Check) -> str:
    # In English the stored value is the name, and is what the options take.
    is_own_name = language() == ENGLISH and check.subject in _VOCABULARIES
    value = check.value.replace("_", "-") if is_own_name else name_of(*check)
    return _(_CHECKS[check.subject], value=value)


def _reason(check: Check, evidence: str | None) -> str:
    if check.subject is Subject.CAREER and not evidence:
        return _("no experience stated")
    if not evidence or evidence.casefold() == check.value.casefold():
        return _check(check)
    cut = evidence[:_LONGEST_EVIDENCE] + "…" * (len(evidence) > _LONGEST_EVIDENCE)
    return f"{_check(check)} (“{cut}”)"


def _unmatched(db: Connection, criteria: Criteria) -> Iterator[NearMiss]:
    """The names that no posting has ever had, each with those that it may be a slip for."""
    matcher = Matcher(db, config.now())
    for field in ("places", "companies", "exclude_companies"):
        for typed in (values := criteria.values(field)):
            name = unquoted(typed)
            if field == "places" and not matcher.locations_in(name):
                yield NearMiss(field, typed, nearest_places(name), values)
            elif field != "places" and not matcher.companies.called(name):
                yield NearMiss(field, typed, matcher.companies.nearest(name), values)


def _warning(unmatched: NearMiss) -> str:
    name = unquoted(unmatched.typed)
    if unmatched.field != "places":
        doubt = _("No posting so far is from a company called “%(name)s”.", name=name)
    elif unmatched.suggestions:
        doubt = _("“%(name)s” is no place that jobcrawl knows.", name=name)
    else:
        doubt = _("No posting so far is in “%(name)s”.", name=name)
    question = _("Did you mean %(names)s?", names=_(" or ").join(unmatched.suggestions))
    return f"{doubt} {question}" if unmatched.suggestions else doubt


def describe_idle_watch(name: str) -> str:
    return _(
        "The watch “%(name)s” is for a source that was removed. It is ignored until you add that "
        "source again or edit the watch.",
        name=name,
    )
