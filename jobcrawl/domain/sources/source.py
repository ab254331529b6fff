"""A company's board or a search that the user watches."""

import re
import shlex
from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import date, datetime, timedelta
from typing import Any

from jobcrawl.domain.crawl.coverage import Coverage
from jobcrawl.domain.crawl.descriptors import (
    Aggregator,
    CollectionDescriptor,
    CompanyBound,
    SourceType,
)
from jobcrawl.domain.crawl.failures import FailureKind
from jobcrawl.domain.errors import Cause
from jobcrawl.domain.sources.health import ChangeGuard, JobSourceHealth, MissGuard

_WEEK = timedelta(days=7)
_WATERMARK_OVERLAP = timedelta(hours=1)
_OPTIONAL_IN_ADDRESS = re.compile(r"(?:^|(?<=^https://))www\.(?=[^/.]+\.)|/(?=[?#]|$)")

_NEW_LAYOUT = ("unexpected_reply", "no_ids_at", "site_error", "repair_in_doubt", "repair_unproven")

TYPED_PARTS = ("keyword", "employer")
IDENTITY = ("platform", "slug", "base_url", "category_code", *TYPED_PARTS)


def identity_key(values: Mapping[Any, Any]) -> tuple[str, ...]:
    """Equal for two sources that are one. The case in which words were typed does not matter."""
    parts = ((name, values.get(name, "")) for name in IDENTITY)
    return tuple(
        value.casefold() if name in TYPED_PARTS else _OPTIONAL_IN_ADDRESS.sub("", value)
        for name, value in parts
    )


def is_repair(caveat: str | None) -> bool:
    return Cause.of(caveat or "").code == "repaired"


@dataclass(kw_only=True)
class JobSource:
    id: int
    platform: str
    source_type: str
    label: str
    slug: str = ""
    base_url: str = ""
    category_code: str = ""
    keyword: str = ""
    employer: str = ""
    names_affiliates: bool = False
    extra_hosts: list[str] = field(default_factory=list)
    given_company: str | None = None
    site_company: str | None = None
    disabled_at: datetime | None = None
    unwatched_since: datetime | None = None
    """When it was disabled, until it has been enabled and read again."""
    offline_since: datetime | None = None
    """Since when it has not been reached, with nothing to show that its site is at fault."""
    unmatched_since: datetime | None = None
    """Its first reading, while no posting has ever met the name or keyword that was typed."""
    parked_on: date | None = None
    last_run_date: date | None = None
    last_coverage: str | None = None
    last_error: str | None = None
    last_failure: str | None = None
    last_success_at: datetime | None = None
    open_postings: int = 0
    watermark: datetime | None = None
    full_sweep_on: date | None = None
    """The date from which the next run must read the whole listing; None means now."""
    listed_first: bool = False
    """Its first list was stored without the details, and has yet to be linked with them."""
    details_read_at: datetime | None = None
    """When those details went in, or the wait for them was given up."""
    moved_to: int | None = None
    """The source at the employer's new address: see moves.py."""
    stands_in_for: int | None = None
    """The source whose outage it was added for: see outages.py."""
    stood_in_at: datetime | None = None
    """When its present outage was given a stand-in."""
    looked_at: datetime | None = None
    """When its career page was last read for a new address, which the next two then name."""
    offered_platform: str | None = None
    offered_slug: str | None = None
    health: JobSourceHealth = field(default_factory=JobSourceHealth)
    guard: MissGuard = field(default_factory=MissGuard)
    changes: ChangeGuard = field(default_factory=ChangeGuard)

    @property
    def company(self) -> str | None:
        """The company of all its postings; None where each posting names its own."""
        if self.source_type != SourceType.COMPANY_BOUND or self.names_affiliates:
            return None
        label = self.label if self.is_named_by_label() else None
        return self.given_company or label or self.site_company or self.slug

    def is_named_by_label(self) -> bool:
        """Whether the user's label stands where its company would be an address, or a guess."""
        is_guessed = bool(CompanyBound(self.slug, self.base_url).options)
        is_address = not self.site_company and any(mark in self.slug for mark in "./")
        return self.label != self.slug and (is_guessed or is_address)

    @property
    def name(self) -> str:
        """For people: its company's name, unless the user has given it a label."""
        return (self.label == self.slug and (self.given_company or self.site_company)) or self.label

    @property
    def status(self) -> str:
        if self.moved_to or not self.is_active():
            return "disabled"
        return "parked" if self.parked_on else "active"

    @property
    def move_command(self) -> str | None:
        """What takes up the offer of a new address."""
        if not (self.offered_platform and self.offered_slug):
            return None
        words = (self.offered_platform, "--slug", self.offered_slug)
        return f"jobcrawl source move {self.id} {shlex.join(words)}"

    @property
    def typed_name(self) -> str:
        """What a posting must meet to be this source's, where a slip would go unnoticed."""
        affiliate = self.slug if self.names_affiliates and self.slug != self.platform else ""
        return affiliate or " ".join(filter(None, (self.employer, self.keyword)))

    def is_active(self) -> bool:
        return self.disabled_at is None

    def is_holding(self) -> bool:
        """Closures or changes wait for the user's word."""
        return self.guard.is_holding() or self.changes.is_holding()

    def is_due(self, today: date) -> bool:
        """Whether it gets a run today. A parked source is tried once a week."""
        is_resting = self.parked_on is not None and today < self.parked_on + _WEEK
        return self.is_active() and not self.moved_to and not is_resting

    def is_repaired(self) -> bool:
        """Whether its latest run read the list by a repair."""
        return is_repair(self.last_error)

    def awaits_baseline(self) -> bool:
        return self.last_success_at is None

    def awaits_details(self) -> bool:
        return self.listed_first and self.details_read_at is None

    def stop_awaiting_details(self, now: datetime) -> None:
        if self.awaits_details():
            self.details_read_at = now

    def was_read_on(self, day: date) -> bool:
        return self.last_success_at is not None and self.last_success_at.date() == day

    def has_in_sight(self, last_seen_at: datetime) -> bool:
        """Whether its latest run would have shown a change to a posting last listed then."""
        if self.offline_since or self.unwatched_since:
            return False
        if self.last_coverage is None:
            return True
        coverage = Coverage(self.last_coverage)
        is_listed = coverage is not Coverage.FAILED and last_seen_at == self.last_success_at
        return is_listed or (coverage.misses_no_change and not self.guard.is_holding())

    def disable(self, now: datetime) -> None:
        self.disabled_at = self.disabled_at or now
        self.unwatched_since = self.unwatched_since or now
        self.offline_since = None

    def enable(self) -> None:
        if not self.is_active():
            self.full_sweep_on = None
        self.disabled_at = None

    def forget_offer(self) -> None:
        self.looked_at = self.offered_platform = self.offered_slug = None

    def descriptor(self, run_date: date) -> CollectionDescriptor:
        if self.source_type == SourceType.COMPANY_BOUND:
            return CompanyBound(self.slug, self.base_url)
        since = None
        if self.watermark and self.full_sweep_on and run_date < self.full_sweep_on:
            since = self.watermark - _WATERMARK_OVERLAP
        return Aggregator(self.category_code, self.keyword, since, self.employer)

    def record_failure(self, run_date: date, kind: str, error: str) -> None:
        self.last_run_date = run_date
        self.last_coverage = Coverage.FAILED
        self.last_failure = kind
        self.last_error = error
        if Cause.of(error).code in _NEW_LAYOUT:
            self.full_sweep_on = None  # A repair needs the known postings to prove it.
        self.offline_since = None
        if self.parked_on:
            self.parked_on = run_date  # That was this week's try.

    def record_untried(self, run_date: date, cause: str) -> None:
        """A day passed with no attempt. One that met a block must still go last."""
        met_a_block = self.last_failure == FailureKind.BLOCKED
        self.last_run_date = run_date
        self.last_coverage = Coverage.FAILED
        self.last_failure = FailureKind.BLOCKED if met_a_block else FailureKind.TRANSIENT
        self.last_error = cause

    def note_put_off(self, run_date: date, cause: str) -> None:
        """A passing failure of an earlier day is no longer why the source is unread."""
        is_earlier = self.last_run_date is not None and self.last_run_date < run_date
        if is_earlier and self.last_failure == FailureKind.TRANSIENT and not self.parked_on:
            self.last_error = cause

    def note_matches(self, count: int, started_at: datetime) -> None:
        """Before `record_collection`. Nobody typed a stand-in's name, so it is no slip."""
        if count or self.stands_in_for:
            self.unmatched_since = None
        elif self.awaits_baseline() and self.typed_name:
            self.unmatched_since = started_at

    def record_collection(
        self,
        run_date: date,
        started_at: datetime,
        coverage: Coverage,
        caveat: str | None,
        *,
        has_unsettled: bool,
    ) -> None:
        """`has_unsettled`: a first miss, a hold or an unread detail that only a full list shows."""
        self.last_run_date = run_date
        self.last_coverage = coverage
        self.last_error = caveat
        self.last_failure = self.parked_on = self.offline_since = None
        self.unwatched_since = None if self.is_active() else self.unwatched_since
        self.last_success_at = started_at
        if coverage.misses_no_change:
            self.watermark = started_at
        if has_unsettled:
            self.full_sweep_on = None
        elif coverage.proves_absence:
            self.full_sweep_on = run_date + _WEEK
