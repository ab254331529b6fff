"""A posting as one of the copies of a job, and what can be said of two of them."""

from collections.abc import Mapping, Set
from dataclasses import dataclass
from datetime import datetime
from enum import StrEnum
from typing import Self

from jobcrawl.domain.crawl.descriptors import SourceType
from jobcrawl.domain.facts.places import places_conflict
from jobcrawl.domain.jobs import likeness
from jobcrawl.domain.names.company_names import company_key
from jobcrawl.domain.names.dedup import alias_keys
from jobcrawl.domain.postings.posting import REPOST_WINDOW, STALE_AFTER, ClosedReason, JobPosting
from jobcrawl.domain.sources.source import JobSource

Aliases = Mapping[str, Set[str]]
"""From a company key to the keys of all that company's names, its own among them."""

_BOARD_AND_SITE = (SourceType.AGGREGATOR, SourceType.COMPANY_BOUND)


class LinkReason(StrEnum):
    """Strongest first."""

    MANUAL = "manual"
    SAME_ID = "same_id"
    SAME_TITLE = "same_title"
    ALIAS = "alias"
    SAME_REQUISITION = "same_requisition"
    SIMILAR_TITLE = "similar_title"
    RETITLED = "retitled"
    REPLACED = "replaced"
    """Why it is linked no longer: its board's newer posting has its place in the job."""


@dataclass(frozen=True, slots=True, eq=False)
class Copy:
    id: int
    posting: JobPosting
    source: JobSource
    key: str | None
    keys: frozenset[str]
    """Its key under each of its company's names."""
    stem: str | None
    stems: frozenset[str]
    companies: Set[str]
    since: datetime
    gone_at: datetime | None
    """When it closed, turned stale or had its source disabled."""

    @classmethod
    def of(cls, posting: JobPosting, source: JobSource, aliases: Aliases) -> Self:
        if posting.id is None:
            raise ValueError("only a stored posting can be linked")
        (key, stem), company = posting.compute_link_keys(), company_key(posting.content.company)
        companies = aliases.get(company) or {company} - {""}
        return cls(
            id=posting.id,
            posting=posting,
            source=source,
            key=key,
            keys=alias_keys(key, companies) if key else frozenset(),
            stem=stem,
            stems=alias_keys(stem, companies) if stem else frozenset(),
            companies=companies,
            since=posting.reopened_at or posting.first_seen_at,
            gone_at=_gone_at(posting, source),
        )

    @property
    def board_id(self) -> tuple[str, ...] | None:
        """A job board or a group's site numbers its postings once for all its sources."""
        source = self.source
        if source.source_type != SourceType.AGGREGATOR and not source.names_affiliates:
            return None
        return source.platform, source.base_url, self.posting.source_job_id

    @property
    def list_id(self) -> int:
        """Its source's. What a move has left behind counts with the new source's postings."""
        source = self.source
        return source.moved_to if source.moved_to and not source.is_active() else source.id

    def rank(self) -> tuple[bool, bool, bool, bool, bool, datetime, int]:
        """The lowest shows the job: open, still read, public, detailed, company-bound, oldest."""
        return (
            self.gone_at is not None,
            self.source.health.broken,
            self.posting.content.access_restricted,
            self.posting.lacks_first_detail(),
            self.source.source_type != SourceType.COMPANY_BOUND,
            self.posting.first_seen_at,
            self.id,
        )

    def has_company_of(self, other: "Copy") -> bool:
        return not self.companies.isdisjoint(other.companies)

    def has_title_of(self, other: "Copy") -> bool:
        return other.key in self.keys or self.key in other.keys

    def may_pass_for(self, other: "Copy") -> bool:
        """Whether the titles are the same, or one only says more, and no fact speaks against it."""
        if self.has_other_facts_than(other):
            return False
        return self.has_title_of(other) or (
            (other.stem in self.stems or self.stem in other.stems)
            and likeness.may_be_worded_alike(self.posting, other.posting, self.companies)
        )

    def has_other_facts_than(self, other: "Copy") -> bool:
        pair = self.posting, other.posting
        return self.has_other_requisition_than(other) or likeness.ask_for_other_years(*pair)

    def has_other_requisition_than(self, other: "Copy") -> bool:
        ids = {self.posting.content.requisition_id, other.posting.content.requisition_id}
        return self.source.platform == other.source.platform and len(ids - {None}) == 2

    def has_requisition_of(self, other: "Copy") -> bool:
        """The field is free text, and one with no digit is a note: "TBD"."""
        one, another = self.posting.content, other.posting.content
        return (
            one.requisition_id == another.requisition_id
            and any(map(str.isdigit, one.requisition_id or ""))
            and likeness.agree_in_terms(self.posting, other.posting)
        )

    def has_facts_of(self, other: "Copy") -> bool:
        pair = self.posting, other.posting
        return likeness.agree_in_dates_and_years(*pair) and likeness.agree_in_terms(*pair)

    def has_wording_of(self, other: "Copy") -> bool:
        pair = self.posting, other.posting
        return likeness.agree_in_remarks(*pair, self.companies) and likeness.agree_in_terms(*pair)

    def is_elsewhere_than(self, other: "Copy") -> bool:
        return places_conflict(self.posting.facts.places or (), other.posting.facts.places or ())

    def was_open_with(self, other: "Copy") -> bool:
        """A title that comes back after its posting has gone is a new opening."""
        return all(
            one._may_be_open_at(another.since) or one._was_advert_for(another)
            for one, another in ((self, other), (other, self))
        )

    def _was_advert_for(self, own: "Copy") -> bool:
        """A board's deadline may be only its advert's, and the employer's site be read later.

        An own copy that gives a date of its own, after that deadline, is the next round.
        """
        is_expired = self.posting.closed_reason == ClosedReason.DEADLINE_PASSED
        kinds = self.source.source_type, own.source.source_type
        if not (self.gone_at and is_expired and kinds == _BOARD_AND_SITE):
            return False
        published_at = own.posting.content.published_at
        is_as_old = published_at <= self.gone_at if published_at else own.posting.due.at is None
        return (
            is_as_old and own.since - max(self.gone_at, self.posting.last_seen_at) <= REPOST_WINDOW
        )

    def _may_be_open_at(self, moment: datetime) -> bool:
        """A stand-in may end before the employer's own site has shown the jobs that it told."""
        if self.source.stands_in_for and self.posting.is_open():
            return moment <= self.posting.last_seen_at + STALE_AFTER
        return self.gone_at is None or moment <= self.gone_at

    def is_followed_by(self, other: "Copy") -> bool:
        """Whether its board brought the other out only after the last day that it was open."""
        last_open = min(filter(None, (self.posting.last_seen_at, self.gone_at)))
        return (
            self.source.source_type == SourceType.AGGREGATOR
            and other is not self
            and other.source.id == self.source.id
            and other.since.date() > last_open.date()
        )

    def is_succeeded_by(self, other: "Copy") -> bool:
        """Whether it is known to have left its board, where a namesake may be it again."""
        has_left = self.gone_at is not None or self.posting.has_counted_miss()
        return has_left and self.is_followed_by(other) and not self.is_elsewhere_than(other)

    def likeness_to(self, other: "Copy") -> LinkReason | None:
        if self.board_id and self.board_id == other.board_id:
            return LinkReason.SAME_ID
        if self.has_title_of(other):
            return LinkReason.SAME_TITLE if self.key == other.key else LinkReason.ALIAS
        if not self.may_pass_for(other):
            return None
        if self.has_requisition_of(other):
            return LinkReason.SAME_REQUISITION
        is_similar = self.has_facts_of(other) or self.has_wording_of(other)
        return LinkReason.SIMILAR_TITLE if is_similar else None


Job = tuple[Copy, ...]


def _gone_at(posting: JobPosting, source: JobSource) -> datetime | None:
    ends = [
        posting.closed_at,
        posting.closed_reason == ClosedReason.DEADLINE_PASSED and posting.content.deadline_at,
        posting.stale and posting.last_seen_at + STALE_AFTER,
        source.disabled_at and max(source.disabled_at, posting.last_seen_at),
    ]
    return min((end for end in ends if isinstance(end, datetime)), default=None)
