"""What jobcrawl reads out of a posting's text. A difference in it is never news.

A fact is a field of `Facts` and a line in `derive`. Its column and its JSON key follow from that.
"""

from collections.abc import Sequence
from dataclasses import dataclass, fields
from datetime import datetime

from jobcrawl.domain.facts import arrangement
from jobcrawl.domain.facts.arrangement import Arrangement, judge_arrangement
from jobcrawl.domain.facts.body_deadline import read_body_deadline
from jobcrawl.domain.facts.description import Description, Observed
from jobcrawl.domain.facts.non_openings import read_non_opening
from jobcrawl.domain.facts.pay import read_body_pay
from jobcrawl.domain.facts.positions import Position, PositionFacts, read_positions
from jobcrawl.domain.facts.requirements import read_employment
from jobcrawl.domain.facts.skills import read_skills
from jobcrawl.domain.facts.teams import read_teams
from jobcrawl.domain.text import clean_line

VERSION = 8
"""Raise this whenever the same text would give another fact, dedup key, sketch or match.

Integrate then derives the facts of every stored posting again, and matches it again.
"""


@dataclass(slots=True, kw_only=True)
class Facts(PositionFacts):
    """Of a whole posting. Where it has positions, a search asks each of them instead."""

    has_positions: bool | None = None
    employment_types: list[str] | None = None
    arrangement: str = Arrangement.UNKNOWN
    arrangement_evidence: str | None = None
    skills: list[str] | None = None
    team_roles: list[str] | None = None
    """Those of the teams that the description names, for a search of descriptions."""
    body_deadline_at: datetime | None = None
    """It is shown and reminded of, but closes nothing."""
    body_deadline_day_only: bool | None = None
    body_read_at: datetime | None = None
    """When that deadline was first read, which settles the year of a date that has none."""
    body_pay_min: float | None = None
    body_pay_max: float | None = None
    body_pay_currency: str | None = None
    body_pay_period: str | None = None
    team_evidence: list[str] | None = None
    skill_evidence: list[str] | None = None
    employment_evidence: str | None = None
    body_deadline_evidence: str | None = None
    body_pay_evidence: str | None = None
    non_opening: str | None = None
    non_opening_evidence: str | None = None


@dataclass(slots=True, kw_only=True)
class Derived(Facts):
    positions: Sequence[Position] = ()


_OF_POSITIONS = tuple(each.name for each in fields(PositionFacts))
FACT_NAMES = tuple(each.name for each in fields(Facts))
EVIDENCE = tuple(name for name in FACT_NAMES if name.endswith("_evidence"))


def derive(text: Observed, read_at: datetime) -> Derived:
    body, tags = Description(text.body_text), text.tags or ()
    labels = filter(None, (text.workplace, text.location, *tags))
    way, evidence = judge_arrangement(
        labels, text.body_text, body.mentioned(arrangement.CUES), text.title
    )
    whole, positions = read_positions(text, body)
    named, teams = read_skills(text.title, tags, body), read_teams(body)
    facts = Derived(
        **{name: getattr(whole, name) for name in _OF_POSITIONS},
        positions=positions,
        has_positions=bool(positions),
        employment_types=[] if text.employment_type else None,
        arrangement=way,
        arrangement_evidence=evidence and clean_line(evidence),
        team_roles=[str(team.value) for team in teams],
        team_evidence=[team.words for team in teams],
        skills=[skill.value for skill in named],
        skill_evidence=[skill.words for skill in named],
    )
    if kind := read_non_opening(text.title, text.location):
        facts.non_opening, facts.non_opening_evidence = str(kind.value), kind.words
    if employment := read_employment(text.employment_type, text.title, body):
        facts.employment_types = list(map(str, employment.value))
        facts.employment_evidence = employment.words
    if pay := read_body_pay(body):
        facts.body_pay_min, facts.body_pay_max = pay.value.minimum, pay.value.maximum
        facts.body_pay_currency, facts.body_pay_period = pay.value.currency, pay.value.period
        facts.body_pay_evidence = pay.words
    if deadline := read_body_deadline(body, read_at):
        facts.body_deadline_at, facts.body_read_at = deadline.value.at, read_at
        facts.body_deadline_day_only = deadline.value.day_only
        facts.body_deadline_evidence = deadline.words
    return facts


def derive_edited(text: Observed, read_at: datetime, before: Facts) -> Derived:
    """Read again on a later day, the same "3월 5일까지" would fall in the next year."""
    facts = derive(text, read_at)
    if before.body_read_at and facts.body_deadline_evidence == before.body_deadline_evidence:
        return derive(text, before.body_read_at)
    return facts
