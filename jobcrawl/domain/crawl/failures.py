"""Why a collection failed, and what each kind of failure asks of the queue."""

from datetime import datetime
from enum import StrEnum

from jobcrawl.domain.errors import Cause, JobcrawlError


class FailureKind(StrEnum):
    TRANSIENT = "transient"
    """Worth another attempt today."""
    UNREACHABLE = "unreachable"
    """As transient, unless it is this machine that is offline."""
    FORBIDDEN = "forbidden"
    """The site said no; asking again today would be rude and useless."""
    BLOCKED = "blocked"
    """As forbidden, and the whole host is left alone for the day."""
    PERMANENT = "permanent"
    """Needs a person: the source is parked."""

    @property
    def may_pass(self) -> bool:
        return self in (FailureKind.TRANSIENT, FailureKind.UNREACHABLE)


class CollectionError(JobcrawlError):
    """A reply that cannot be used, or no reply. The run is tried again."""

    kind = FailureKind.TRANSIENT


class Unreachable(CollectionError):
    """The host's name could not be resolved, or no connection to it could be made."""

    kind = FailureKind.UNREACHABLE


class PermanentError(CollectionError):
    """An unknown slug, a rejected key: no retry can help."""

    kind = FailureKind.PERMANENT


class Blocked(CollectionError):
    """The site turns this crawler away: a 403, a challenge page, a spent quota."""

    kind = FailureKind.BLOCKED


class Throttled(CollectionError):
    """The site asked us to slow down, and may have said until when."""

    def __init__(self, host: str, status: int, until: datetime | None) -> None:
        code = "throttled_until" if until else "throttled"
        wait = {"until": until.isoformat(timespec="seconds")} if until else {}
        super().__init__(Cause(code, host=host, status=status, **wait))
        self.until = until


class HostPaused(CollectionError):
    """A request was not sent because its host is being left alone. It costs no attempt."""

    def __init__(self, host: str, until: datetime, reason: str) -> None:
        moment = until.isoformat(timespec="seconds")
        super().__init__(Cause("host_paused", host=host, until=moment, reason=reason))
        self.until = until


class PolicyRefusal(CollectionError):
    """A request was not sent because the crawl policy forbids it."""


class RobotsRefusal(PolicyRefusal):
    """robots.txt was read, and forbids the request."""

    kind = FailureKind.FORBIDDEN


class Unrecorded(CollectionError):
    """A replayed crawl made a request that its cassette does not hold."""


class OutOfTime(CollectionError):
    """The attempt has used up its time budget."""


def ends_details(error: CollectionError) -> bool:
    """Whether one detail's failure means that the run should ask for no more."""
    return isinstance(error, Blocked | PermanentError | Throttled | HostPaused | OutOfTime)
