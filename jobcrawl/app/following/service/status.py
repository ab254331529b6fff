"""How each source stands, and what a person can do about it."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from datetime import date, datetime
from typing import Any

from sqlalchemy import Connection

from jobcrawl import config
from jobcrawl.app.following.service import advice, holds
from jobcrawl.app.search.service.searching import count_at_source
from jobcrawl.domain.errors import Cause
from jobcrawl.domain.sources import health as rules
from jobcrawl.domain.sources.health import Tally
from jobcrawl.domain.sources.source import JobSource
from jobcrawl.domain.sources.state import State, condition_of, fault_of
from jobcrawl.store import reports, sources
from jobcrawl.store import runs as run_store
from jobcrawl.store.database import Record

runs_since, runs_before, run_detail = (
    run_store.runs_since,
    run_store.runs_before,
    run_store.run_detail,
)

Finding = dict[str, Any]
"""It has `kind, needs_person, source_id, platform, subject, name, cause, advice, command`."""


def source_findings(db: Connection, now: datetime) -> list[Finding]:
    """What is wrong with the sources, the gravest first."""
    set_aside = run_store.set_aside_sources(db)
    fields, details = run_store.field_tallies(db), run_store.detail_tallies(db)
    found = []
    for source in sources.active(db):
        if state := _state(db, source, is_set_aside=source.id in set_aside):
            found.append(state)
        found += _lost_fields(source, fields.get(source.id, {}), now.date())
        found += _failing_details(source, details.get(source.id, []))
    return sorted(found, key=lambda each: each["kind"].rank)


def _state(db: Connection, source: JobSource, *, is_set_aside: bool) -> Finding | None:
    cause = source.last_error or "no cause was recorded"
    command: str | None
    words = None
    match fault := fault_of(source, is_set_aside=is_set_aside):
        case None:
            return None
        case State.SET_ASIDE:
            command = f"jobcrawl source collect {source.id}"
        case State.HELD:
            for each in holds.stake(db, source).examples:
                cause += f"; posting {each.posting_id}, {each.field}: {each.old} → {each.new}"
            command, words = advice.for_hold(source)
        case State.TRUNCATED:
            cause, command = f"{cause}; its postings close only by deadline", _narrower(source)
        case State.REPAIRED:
            command, words = advice.for_changed_site(source)
        case State.UNMATCHED:
            cause = Cause("unmatched", name=source.typed_name)
            command = f"jobcrawl source remove {source.id}"
        case _:
            command, words = advice.for_failure(source)
    urgent = fault not in (State.TRUNCATED, State.UNMATCHED, State.FAILING, State.REPAIRED)
    return finding(fault, source, cause, command, words, urgent=urgent)


def _narrower(source: JobSource) -> str:
    if not source.category_code:
        return _stats(source)
    return f"jobcrawl source add {source.platform} --category NARROWER --keyword WORD"


def _stats(source: JobSource) -> str:
    return f"jobcrawl runs --source {source.id} --last 3 --stats"


def _lost_fields(
    source: JobSource, tallies: Mapping[str, Sequence[Tally]], today: date
) -> Iterator[Finding]:
    for name in sorted(tallies):
        if since := rules.lost_since(name, tallies[name], source.open_postings):
            cause = Cause("field_lost", fields=name, since=since)
            is_news = today - since < rules.LOST_FIELD_IS_NEWS_FOR
            yield finding(
                State.FIELD_LOST, source, cause, *advice.for_changed_site(source), urgent=is_news
            )


def _failing_details(source: JobSource, tallies: Sequence[Tally]) -> Iterator[Finding]:
    if not (count := rules.failing_runs(tallies)):
        return
    latest = tallies[0]
    if source.last_success_at and latest.run_date < source.last_success_at.date():
        return  # A later run needed no detail.
    cause = (
        f"{latest.missing} of {latest.read + latest.missing} detail requests failed; "
        f"most have since {tallies[count - 1].run_date}"
    )
    urgent = rules.is_lasting(count)
    yield finding(State.DETAILS_FAILING, source, cause, *advice.for_details(source), urgent=urgent)


def finding(
    kind: str,
    subject: JobSource | str,
    cause: str,
    command: str | None,
    words: str | None = None,
    *,
    urgent: bool = False,
) -> Finding:
    source = subject if isinstance(subject, JobSource) else None
    return {
        "kind": kind,
        "needs_person": urgent,
        "source_id": source.id if source else None,
        "platform": source.platform if source else None,
        "subject": source.label if source else subject,
        "name": source.name if source else subject,
        "cause": cause,
        "advice": words,
        "command": command,
    }


@dataclass(frozen=True)
class Overview:
    sources: list[Record]
    """The troubled first. Each has its `condition`, and the `progress` of a run under way."""

    @property
    def listed(self) -> list[Record]:
        """One for each employer: an old address or a stand-in only where it needs a look."""
        in_doubt = {each["moved_to"] for each in self.troubled}
        return [
            each
            for each in self.sources
            if each["condition"].is_trouble
            or not (each["moved_to"] or each["stands_in_for"] or each["id"] in in_doubt)
        ]

    def waiting_move(self, source_id: int) -> tuple[Record, Record] | None:
        """The old and the new source of a move that this one is part of, until it is complete."""
        by_id = {each["id"]: each for each in self.sources}
        for old in self.sources:
            is_waiting = old["moved_to"] and not old["disabled_at"]
            if is_waiting and source_id in (old["id"], old["moved_to"]):
                return old, by_id[old["moved_to"]]
        return None

    @property
    def troubled(self) -> list[Record]:
        return [each for each in self.sources if each["condition"].is_trouble]

    @property
    def is_offline(self) -> bool:
        return any(each["condition"].state is State.OFFLINE for each in self.sources)

    @property
    def under_way(self) -> list[Record]:
        return [each for each in self.sources if each["condition"].is_under_way]

    @property
    def overdue(self) -> list[Record]:
        return [each for each in self.sources if each["condition"].is_overdue]


def overview(db: Connection) -> Overview:
    now, faults = config.now(), defaultdict(list)
    for each in source_findings(db, now):
        faults[each["source_id"]].append(each["kind"])
    latest, progress = run_store.latest_runs(db, now.date()), run_store.under_way(db, now)
    every = sources.find(db)
    stand_ins = {each.stands_in_for: each.platform for each in every if each.is_active()}
    moving = {each.moved_to: each for each in every if each.is_active()}
    records = [
        reports.source_record(source)
        | {
            "condition": condition_of(
                source, faults[source.id], latest.get(source.id), now, config.daily_hour()
            ),
            "progress": progress.get(source.id),
            "typed_name": source.typed_name,
            "stake": holds.stake(db, source),
            "stand_in": stand_ins.get(source.id),
            "is_awaited": source.id in moving,
            "may_be_mistyped": (
                source.id in moving and source.awaits_baseline() and bool(source.last_failure)
            ),
            "awaited_jobs": moving[source.id].open_postings if source.id in moving else 0,
            "jobs_with_stand_in": count_at_source(db, source.id) if source.id in stand_ins else 0,
        }
        for source in every
    ]
    return Overview(sorted(records, key=lambda each: each["condition"].state.rank))
