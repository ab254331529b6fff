"""The item that a crawl yields."""

from collections import deque
from collections.abc import Iterator, MutableMapping
from dataclasses import dataclass, fields
from datetime import datetime
from functools import lru_cache
from typing import Any, Self

from itemadapter import ItemAdapter
from itemadapter.adapter import AdapterInterface

from jobcrawl.domain.crawl.raw_posting import RawJobPosting, readable_id
from jobcrawl.domain.facts.derivation import FACT_NAMES, derive
from jobcrawl.domain.facts.description import Observed
from jobcrawl.domain.facts.pay import Pay
from jobcrawl.domain.postings.content import PostingContent

FEED_FACTS = ("places", "career_min", "career_max", "employment_types", "arrangement")
"""Integrate derives the facts that are stored. An item's are derived when something reads them."""

Fields = MutableMapping[str, Any]

_derive = lru_cache(maxsize=1)(derive)


def fields_of(item: Any) -> Fields:
    """For reading and altering them. A plug-in may have made another kind of item of a posting."""
    return vars(item) if type(item) is PostingItem else ItemAdapter(item)


def fact_of(item: Any, name: str) -> Any:
    """From the item's text as it now stands, which the pipelines may not have cleaned yet."""
    given = ItemAdapter(item)
    texts: dict[str, Any] = {each: str(given[each] or "") or None for each in Observed._fields}
    texts["tags"] = tuple(map(str, given["tags"] or ()))
    return getattr(_derive(Observed(**texts), given["fetched_at"]), name)


@dataclass(kw_only=True)
class PostingItem(PostingContent):
    """Starts out in the site's own words; the pipelines clean it and fill in the rest."""

    platform: str
    source_id: int | None = None
    """None in a plain crawl, whose source is not stored."""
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

    def __getattr__(self, name: str) -> Any:
        if name not in FACT_NAMES:
            raise AttributeError(name)
        return fact_of(self, name)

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
            education=posting.education,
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


class _PostingAdapter(AdapterInterface):
    """Shows the item's facts beside its fields, to feeds and to whatever else uses ItemAdapter."""

    _NAMES = dict.fromkeys([*(each.name for each in fields(PostingItem)), *FEED_FACTS])

    @classmethod
    def is_item_class(cls, item_class: type) -> bool:
        return issubclass(item_class, PostingItem)

    def __getitem__(self, name: str) -> Any:
        if name not in self._NAMES and name not in FACT_NAMES:
            raise KeyError(name)
        return getattr(self.item, name)

    def __setitem__(self, name: str, value: Any) -> None:
        setattr(self.item, name, value)

    def __delitem__(self, name: str) -> None:
        setattr(self.item, name, None)

    def __iter__(self) -> Iterator[str]:
        return iter(self._NAMES)

    def __len__(self) -> int:
        return len(self._NAMES)


ItemAdapter.ADAPTER_CLASSES = deque([_PostingAdapter, *ItemAdapter.ADAPTER_CLASSES])
