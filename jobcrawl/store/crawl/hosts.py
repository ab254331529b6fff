"""Keeping a host to one attempt at a time, in this crawl and in every other."""

from collections.abc import Set

from sqlalchemy import Connection

from jobcrawl.store import locks


class HeldHosts:
    """The locks last across transactions, and end with the connection."""

    def __init__(self) -> None:
        self._held: set[str] = set()

    def try_take(self, db: Connection, hosts: Set[str]) -> bool:
        """All of them, or none."""
        if hosts & self._held:
            return False
        for host in sorted(hosts):
            if not locks.try_hold_for_session(db, f"host:{host}"):
                self.release(db, hosts & self._held)
                return False
            self._held.add(host)
        return True

    def release(self, db: Connection, hosts: Set[str]) -> None:
        for host in hosts:
            locks.release(db, f"host:{host}")
        self._held -= hosts
