"""Every list is paged alike: oldest first, by a cursor."""

from collections.abc import Iterable, Sequence
from typing import Annotated

from fastapi import Query
from pydantic import BaseModel, Field
from sqlalchemy import Connection

from jobcrawl.store.reading import reports
from jobcrawl.store.reading.reports import Record
from jobcrawl.web.inputs import LARGEST_ID

LARGEST_PAGE = 500


class Page(BaseModel):
    items: list[Record]
    next: Annotated[int | None, Field(description="The next page's `after`; null on the last.")]


class Cursor(BaseModel):
    after: Annotated[int, Field(ge=0, le=LARGEST_ID, description="A page's `next`.")] = 0
    limit: Annotated[int, Field(ge=1, le=LARGEST_PAGE)] = 100

    def narrow(self, query: reports.Query) -> reports.Query:
        """To this page's rows and one more, which tells whether another page follows."""
        key = query.selected_columns.id
        return query.where(key > self.after).order_by(None).order_by(key).limit(self.limit + 1)

    def of_query(self, db: Connection, query: reports.Query) -> Page:
        return self.of_records(map(dict, db.execute(self.narrow(query)).mappings()))

    def of_records(self, records: Iterable[Record]) -> Page:
        """They come in the order of their ids."""
        rest = [each for each in records if each["id"] > self.after]
        items = rest[: self.limit]
        return Page(items=items, next=items[-1]["id"] if len(rest) > self.limit else None)

    def of_fixed_list(self, records: Sequence[Record]) -> Page:
        """These have no ids, so the cursor is a position."""
        end = self.after + self.limit
        return Page(items=list(records[self.after : end]), next=end if records[end:] else None)


Paging = Annotated[Cursor, Query()]
