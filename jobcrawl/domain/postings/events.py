"""What can happen to a posting or a source."""

from enum import StrEnum


class EventType(StrEnum):
    DISCOVERED = "discovered"
    CHANGED = "changed"
    CLOSED = "closed"
    REOPENED = "reopened"
    REPOSTED = "reposted"
    SOURCE_BROKEN = "source_broken"
    SOURCE_RECOVERED = "source_recovered"
