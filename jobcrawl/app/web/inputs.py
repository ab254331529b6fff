"""What a request may carry, and how the API's lists are paged."""

import re
from collections.abc import Iterable, Sequence
from typing import Annotated, Any

from fastapi import Form, Path, Query
from pydantic import AfterValidator, BaseModel, BeforeValidator, ConfigDict, Field, model_validator
from sqlalchemy import Connection

from jobcrawl.app.web.current import own_address
from jobcrawl.store import database
from jobcrawl.store.database import Record

LARGEST_ID = 2**53 - 1  # Every JSON reader holds this exactly.

_UNSTORABLE = re.compile("[\x00\ud800-\udfff]")
Id = Annotated[int, Field(ge=1, le=LARGEST_ID)]
PathId = Annotated[int, Path(ge=1, le=LARGEST_ID)]
Back = Annotated[str, Form(), AfterValidator(lambda given: own_address(given, otherwise=""))]
"""The page that a form was on."""

LARGEST_PAGE = 500


AsTyped = Annotated[
    bool, Field(exclude=True, description="Keep a name that looks like a slip for another.")
]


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


class Strict(BaseModel):
    """A misspelt key is refused, not ignored."""

    model_config = ConfigDict(extra="forbid")


class Lenient(BaseModel):
    """A browser sends the fields that were left blank too."""

    @model_validator(mode="before")
    @classmethod
    def _without_blanks(cls, given: dict[str, Any]) -> dict[str, Any]:
        return {name: value for name, value in given.items() if value not in ("", [""])}


class Page(BaseModel):
    items: list[Record]
    next: Annotated[int | None, Field(description="The next page's `after`; null on the last.")]


class Cursor(BaseModel):
    after: Annotated[int, Field(ge=0, le=LARGEST_ID, description="A page's `next`.")] = 0
    limit: Annotated[int, Field(ge=1, le=LARGEST_PAGE)] = 100

    def narrow(self, query: database.Query) -> database.Query:
        """To this page's rows and one more, which tells whether another page follows."""
        key = query.selected_columns.id
        return query.where(key > self.after).order_by(None).order_by(key).limit(self.limit + 1)

    def of_query(self, db: Connection, query: database.Query) -> Page:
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


class OfSource(Cursor):
    source_id: Id | None = None
