"""The account on whose behalf jobcrawl acts: the owner, unless an `acting_as` says otherwise.

Every request to the server runs in such a block, and a stranger's acts as NOBODY.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

from jobcrawl.domain.errors import Cause, InputError

OWNER_ID, NOBODY = 1, 0

_account_id = ContextVar("account_id", default=OWNER_ID)


class OwnerOnlyError(InputError):
    """A member asked for what only the owner may do."""


def account_id() -> int:
    return _account_id.get()


@contextmanager
def acting_as(number: int) -> Iterator[None]:
    """Holds for this thread or task alone."""
    token = _account_id.set(number)
    try:
        yield
    finally:
        _account_id.reset(token)


def is_owner() -> bool:
    return account_id() == OWNER_ID


def require_owner() -> None:
    if not is_owner():
        raise OwnerOnlyError(Cause("owner_only"))
