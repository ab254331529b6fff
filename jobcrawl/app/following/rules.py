"""An account's follow of a shared source, and the stretches of its events that it has missed."""

from datetime import datetime
from typing import NamedTuple


class Follow(NamedTuple):
    account_id: int
    source_id: int
    label: str | None
    """None for the source's own."""
    paused_at: datetime | None
    last_posting_id: int | None
    """The last that it sees, while it has paused a source that is collected for others."""
    stands_in_for: int | None
    moving_from: int | None
    """It follows this source only because that one's employer is moving here."""


class Gap(NamedTuple):
    """Events that a source had while it was collected for others.

    Those from before the account followed it are its baseline, and never news. Those of a pause
    are news when it resumes.
    """

    source_id: int
    is_baseline: bool
    after_event_id: int
    until_event_id: int | None
    """None while it lasts. It is the id of no event, and orders the gap's end among them."""
    ended_at: datetime | None
