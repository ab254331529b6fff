"""How a search was read and why a job met it, in the reader's words."""

from jobcrawl.app.i18n import ENGLISH, _, language, phrases
from jobcrawl.app.search.rules import filters
from jobcrawl.app.search.rules.criteria import Check, Clause, Criteria, Term, read_criteria
from jobcrawl.app.search.rules.filters import FILTER, Subject
from jobcrawl.app.search.rules.matches import Match
from jobcrawl.domain.facts.vocabulary import display_name
from jobcrawl.domain.names.near_misses import NearMiss
from jobcrawl.domain.names.typed_lists import unquoted

_LONGEST_EVIDENCE, _MOST_SPELLINGS = 60, 4
_BESIDE_MENTIONS = (filters.ROLE, filters.EMPLOYER_KIND, filters.EDUCATION, filters.INTAKE)


def choices(subject: Subject | None) -> dict[str, str]:
    """Its values as people call them. Empty where it has no fixed set."""
    if subject is None:
        return {}
    known = {
        each: display_name(each, "en" if language() == ENGLISH else "ko")
        for each in subject.choices
    }
    return known | {value: _(name) for value, name in subject.names.items()}


def read_as(criteria: Criteria) -> list[str]:
    """One line for each thing that must hold, such as `백엔드 → role backend`."""
    return [describe(clause) for clause in read_criteria(criteria)]


def describe(clause: Clause) -> str:
    parts = map(_check, clause.checks) if clause.filter.subject else map(_word, clause.terms)
    either = _(" or ").join(parts)
    return _("not: %(words)s", words=either) if clause.excludes else either


def why(match: Match) -> list[str]:
    return [_reason(*each) for each in match.reasons if each.check.subject.is_reason]


def positions_matched(match: Match) -> str | None:
    return phrases.positions(match.positions, match.has_roles_unstated, match.is_machine_read)


def _reason(check: Check, evidence: str | None) -> str:
    if check.subject is filters.CAREER and not evidence:
        return _("no experience stated")
    if not evidence or evidence.casefold() == check.value.casefold():
        return _check(check)
    cut = evidence[:_LONGEST_EVIDENCE] + "…" * (len(evidence) > _LONGEST_EVIDENCE)
    return f"{_check(check)} (“{cut}”)"


def warning(unmatched: NearMiss) -> str:
    name = unquoted(unmatched.typed)
    if FILTER[unmatched.field].subject is None:
        doubt = _("No open job has “%(name)s” in its title.", name=name)
    elif unmatched.field != "places":
        doubt = _("No posting so far is from a company called “%(name)s”.", name=name)
    elif unmatched.suggestions:
        doubt = _("“%(name)s” is no place that jobcrawl knows.", name=name)
    else:
        doubt = _("No posting so far is in “%(name)s”.", name=name)
    question = _("Did you mean %(names)s?", names=_(" or ").join(unmatched.suggestions))
    return f"{doubt} {question}" if unmatched.suggestions else doubt


def details_to_come() -> str:
    return _("A new source's descriptions are still to be read, so these results may change.")


def describe_idle_watch(name: str) -> str:
    return _(
        "The watch “%(name)s” is for a source that was removed. It is ignored until you add that "
        "source again or edit the watch.",
        name=name,
    )


def _word(term: Term) -> str:
    if term.clauses:
        return "({})".format(_(" and ").join(map(describe, term.clauses)))
    if term.checks[0].subject is not filters.HEADING:
        meant = (each for each in term.checks if each.value and each.subject is not filters.TEAM)
        meaning = _(" or ").join(map(_check, meant))
    else:
        every = [each.value for each in term.checks if each.subject is filters.HEADING]
        spellings = ", ".join(every[:_MOST_SPELLINGS]) + ", …" * (len(every) > _MOST_SPELLINGS)
        meaning = (
            _("“%(words)s” anywhere in the posting", words=spellings)
            if any(each.subject is filters.BODY for each in term.checks)
            else _("“%(words)s” in the title, company, place or tags", words=spellings)
        )
        beside = [each for each in term.checks if each.subject in _BESIDE_MENTIONS]
        meaning = _(" or ").join((meaning, *map(_check, beside[:_MOST_SPELLINGS])))
        meaning += " …" * (len(beside) > _MOST_SPELLINGS)
    return f"{term.typed} → {meaning}"


def _check(check: Check) -> str:
    subject, value = check
    # In English the stored value is the name, and is what the options take.
    if language() == ENGLISH and subject.choices:
        return _(subject.says, value=value.replace("_", "-"))
    return _(subject.says, value=choices(subject).get(value, value))
