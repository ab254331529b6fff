"""The filters of a request, and the fields of a watch."""

from typing import Annotated, Any, Literal

from pydantic import Field
from sqlalchemy import Connection

from jobcrawl import config
from jobcrawl.app.applications.rules.marks import Stage
from jobcrawl.app.search import service
from jobcrawl.app.search.queries import jobs
from jobcrawl.app.search.rules.criteria import FIELDS, Criteria, Due, FieldError, Watch
from jobcrawl.app.web.inputs import AsTyped, Days, Id, Lenient, Name, Strict, Term, Terms, Years
from jobcrawl.domain.errors import InputError
from jobcrawl.domain.facts.arrangement import Arrangement
from jobcrawl.store import reports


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

    def search(self, db: Connection) -> jobs.Search:
        if self.watch_id:
            service.get_watch(db, self.watch_id)
        return jobs.Search(self.criteria(), self.status, self.watch_id, self.stage)

    def query(self, db: Connection) -> reports.Query:
        return jobs.postings_query(db, self.search(db), config.now())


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
            return service.add_watch(self.name, Criteria(**self.criteria()))
        name = self.name if "name" in self.model_fields_set else None
        return service.edit_watch(watch_id, name=name, **self.criteria())


class TypedWatch(WatchFields):
    as_typed: AsTyped = False

    def save(self, watch_id: int | None = None) -> Watch:
        """Add a watch, or change in that one the fields that were given."""
        if watch_id is None:
            return service.add_watch(self.name, Criteria(**self.criteria()), as_typed=self.as_typed)
        name = self.name if "name" in self.model_fields_set else None
        return service.edit_watch(watch_id, name=name, as_typed=self.as_typed, **self.criteria())
