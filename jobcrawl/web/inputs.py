"""What a request may carry. The pages' forms and the API's bodies share these."""

import re
from typing import Annotated, Any, Literal

from fastapi import Form, Path
from pydantic import AfterValidator, BaseModel, BeforeValidator, ConfigDict, Field, model_validator
from sqlalchemy import Connection

from jobcrawl import config
from jobcrawl.domain.alerts.watch import Watch
from jobcrawl.domain.errors import InputError
from jobcrawl.domain.fields.arrangement import Arrangement
from jobcrawl.domain.marks.marks import Stage
from jobcrawl.domain.search.criteria import FIELDS, MOST_DAYS, Criteria, Due, FieldError
from jobcrawl.registry import platforms
from jobcrawl.services import sources, watches
from jobcrawl.store.reading import reports
from jobcrawl.store.search import finding
from jobcrawl.web.errors import about
from jobcrawl.web.visit import own_address

LARGEST_ID = 2**53 - 1  # Every JSON reader holds this exactly.

_UNSTORABLE = re.compile("[\x00\ud800-\udfff]")


def _storable(value: object) -> object:
    if isinstance(value, str) and _UNSTORABLE.search(value):
        raise ValueError("must be Unicode text with no NUL")
    return value


def _decoded(value: object) -> object:
    """In a URL or a form, bytes that are not UTF-8 arrive as the replacement character."""
    if isinstance(value, str) and "\ufffd" in value:
        raise ValueError("must be UTF-8")
    return _storable(value)


Name = Annotated[str, Field(max_length=200), BeforeValidator(_decoded)]
Line = Annotated[str, Field(max_length=2_000), BeforeValidator(_decoded)]
Body = Annotated[str, Field(max_length=100_000), BeforeValidator(_storable)]
Term = Annotated[str, Field(max_length=100), BeforeValidator(_decoded)]
Terms = Annotated[list[Term], Field(max_length=100)]
Years = Annotated[int, Field(ge=0, le=60)]
Days = Annotated[int, Field(ge=0, le=MOST_DAYS)]
Id = Annotated[int, Field(ge=1, le=LARGEST_ID)]
PathId = Annotated[int, Path(ge=1, le=LARGEST_ID)]
Back = Annotated[str, Form(), AfterValidator(lambda given: own_address(given, otherwise=""))]
"""The page that a form was on."""


class Strict(BaseModel):
    """A misspelt key is refused, not ignored."""

    model_config = ConfigDict(extra="forbid")


class Lenient(BaseModel):
    """A browser sends the fields that were left blank too."""

    @model_validator(mode="before")
    @classmethod
    def _without_blanks(cls, given: dict[str, Any]) -> dict[str, Any]:
        return {name: value for name, value in given.items() if value != ""}


class PostingFilters(Lenient):
    q: Annotated[Term | None, Field(description='Words that all hold, "a phrase", -word.')] = None
    descriptions: Annotated[bool, Field(description="Look for `q` in the bodies too.")] = False
    status: Annotated[
        Literal["open", "closed", "all"] | None,
        Field(description="Default: open, or all with `stage`."),
    ] = None
    source_id: Id | None = None
    watch_id: Id | None = None
    company: Name | None = None
    exclude_company: Name | None = None
    place: Term | None = None
    career: Annotated[Years | None, Field(description="Your years of experience.")] = None
    arrangement: Arrangement | None = None
    deadline: Due | None = None
    role: Terms = []
    level: Terms = []
    skill: Terms = []
    employment: Term | None = None
    max_age: Annotated[Days | None, Field(description="In days since it was published.")] = None
    pools: Annotated[bool, Field(description="Keep rows that are no opening.")] = True
    stage: Annotated[Stage | None, Field(description="Your own mark on the job.")] = None

    def criteria(self) -> Criteria:
        filters = Criteria(
            companies=[self.company or ""],
            exclude_companies=[self.exclude_company or ""],
            places=[self.place or ""],
            arrangements=[self.arrangement or ""],
            employment=[self.employment or ""],
            roles=self.role,
            levels=self.level,
            skills=self.skill,
            **self.model_dump(include={"career", "source_id", "deadline", "descriptions"}),
            max_age=self.max_age,
            pools=self.pools,
        )
        try:
            return filters.with_query(self.q or "").cleaned()
        except FieldError as error:  # It names a field of a watch, which this request has not.
            raise InputError(str(error)) from None

    def search(self, db: Connection) -> finding.Search:
        if self.watch_id:
            watches.get(db, self.watch_id)
        return finding.Search(self.criteria(), self.status, self.watch_id, self.stage)

    def query(self, db: Connection) -> reports.Query:
        return finding.postings_query(db, self.search(db), config.now())


class NewSource(Strict):
    """A `url`, or a `platform` with its `slug`, `category`, `keyword` or `employer`."""

    url: Annotated[Line, Field(examples=["https://job-boards.greenhouse.io/hanbit"])] = ""
    platform: Name = ""
    slug: Line = ""
    category: Name = ""
    keyword: Name = ""
    employer: Name = ""
    company: Name = ""
    links: Annotated[Name, Field(description="For `page`: a CSS selector for its links.")] = ""
    empty_text: Annotated[Name, Field(description="For `page`: its words for no openings.")] = ""
    browser: Annotated[bool, Field(description="For `page`: run its scripts.")] = False

    def resolve(self) -> sources.Registration:
        return sources.first_of(self.resolve_all())

    def resolve_all(self) -> list[sources.Registration]:
        """A search URL gives one source for each of its categories."""
        url = self.url.strip()
        with about("url"):
            if bool(url) == bool(self.platform):
                raise InputError("give either a URL or a platform", code="url_or_platform")
            if url and not sources.is_url(url):
                raise InputError(f"{url!r} is not a URL", code="not_a_url")
        suspects = ("url",) if url else self._suspects()
        with about(*suspects, *(["company"] if self.company else [])):
            details = self.model_dump(exclude={"url", "platform"})
            details["browser"] = "yes" if self.browser else ""
            return sources.resolve_all(url or self.platform, **details)

    def _suspects(self) -> tuple[str, ...]:
        with about("platform"):
            is_aggregator = platforms.get(self.platform).capabilities.is_aggregator
        if self.employer:
            return ("employer", "category", "keyword")
        return ("category", "keyword") if is_aggregator else ("slug",)


class WatchFields(Strict):
    name: Term
    include: Terms = []
    exclude: Terms = []
    companies: Terms = []
    places: Terms = []
    career: Years | None = None
    arrangements: Annotated[list[Arrangement], Field(max_length=len(Arrangement))] = []
    require: Terms = []
    roles: Terms = []
    levels: Terms = []
    skills: Terms = []
    employment: Terms = []
    exclude_companies: Terms = []
    source_id: Id | None = None
    deadline: Due | None = None
    descriptions: bool = True
    max_age: Days | None = None
    pools: bool = True

    def criteria(self) -> dict[str, Any]:
        return self.model_dump(include=set(FIELDS), exclude_unset=True)

    def save(self, watch_id: int | None = None) -> Watch:
        """Add a watch, or change in that one the fields that were given."""
        if watch_id is None:
            return watches.add(self.name, Criteria(**self.criteria()))
        name = self.name if "name" in self.model_fields_set else None
        return watches.edit(watch_id, name=name, **self.criteria())
