"""Reading the shared tables as the acting account sees them: see store/account_views.py.

Within the view, a query needs no word of accounts. Never save a source that was loaded there.
"""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import wraps
from typing import Concatenate, ParamSpec, TypeVar

from sqlalchemy import Connection

from jobcrawl.app import acting
from jobcrawl.store import account_views, database

_P = ParamSpec("_P")
_R = TypeVar("_R")


@contextmanager
def reading(*, as_operator: bool = False) -> Iterator[Connection]:
    """With `as_operator` the owner sees every source that is crawled, whoever follows it."""
    with database.reading() as db:
        account_views.enter(db, acting.account_id(), as_operator and acting.is_owner())
        yield db


@contextmanager
def within(db: Connection, *, as_operator: bool = False) -> Iterator[None]:
    """For the reads of a transaction that also writes. Only personal tables are written here."""
    before = account_views.enter(db, acting.account_id(), as_operator and acting.is_owner())
    has_failed = False
    try:
        yield
    except database.DATABASE_ERRORS:
        has_failed = True  # The transaction takes its settings with it.
        raise
    finally:
        if not has_failed:
            account_views.leave(db, before)


def own(
    read: Callable[Concatenate[Connection, _P], _R],
) -> Callable[Concatenate[Connection, _P], _R]:
    """The function always runs within the view."""

    @wraps(read)
    def in_view(db: Connection, /, *args: _P.args, **kwargs: _P.kwargs) -> _R:
        with within(db):
            return read(db, *args, **kwargs)

    return in_view
