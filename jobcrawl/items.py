"""The item that a crawl yields."""

from dataclasses import dataclass
from datetime import datetime
from typing import Self

from jobcrawl.domain.crawl.raw_posting import RawJobPosting, readable_id
from jobcrawl.domain.facts.pay import Pay
from jobcrawl.domain.postings.content import PostingContent


@dataclass(slots=True, kw_only=True)
class PostingItem(PostingContent):
    """Starts out in the site's own words; the pipelines clean it and fill in the rest."""

    platform: str
    source_job_id: str
    fetched_at: datetime
    source_company_name: str | None = None
    published_text: str | None = None
    version: str | None = None
    tags: list[str] | None = None
    normalised_tags: list[str] | None = None
    body: str | None = None
    body_format: str | None = None
    body_text: str | None = None

    @classmethod
    def of(
        cls, posting: RawJobPosting, *, platform: str, source_job_id: str, fetched_at: datetime
    ) -> Self:
        pay = posting.pay if isinstance(posting.pay, Pay) else Pay()
        return cls(
            platform=platform,
            source_job_id=source_job_id,
            fetched_at=fetched_at,
            title=posting.title,
            url=posting.url,
            company=posting.source_company_name,
            source_company_name=posting.source_company_name,
            location=posting.location,
            career=posting.career,
            employment_type=posting.employment_type,
            workplace=posting.workplace,
            pay_min=pay.minimum,
            pay_max=pay.maximum,
            pay_currency=pay.currency,
            pay_period=pay.period,
            tags=list(posting.tags) if isinstance(posting.tags, list | tuple) else None,
            published_text=posting.published,
            deadline_text=posting.deadline,
            body=posting.body,
            body_format=posting.body_format,
            version=posting.version,
            requisition_id=readable_id(posting.requisition_id),
            route=posting.route,
            marked_closed=bool(posting.closed),
            access_restricted=bool(posting.access_restricted),
        )
