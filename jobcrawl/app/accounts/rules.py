"""The ids of calendar and Atom entries, which must differ between homes and never change."""

from typing import NamedTuple


class FeedIds(NamedTuple):
    """Jobs and watches from before the home had a token keep the ids that subscribers hold."""

    token: str
    last_plain_job_id: int
    last_plain_watch_id: int

    def deadline(self, job_id: int) -> str:
        is_plain = job_id <= self.last_plain_job_id
        return f"job-{job_id}@jobcrawl" if is_plain else f"job-{job_id}@{self.token}.jobcrawl"

    def next_date(self, job_id: int) -> str:
        return f"next-{job_id}@{self.token}.jobcrawl"

    def entry(self, job_id: int) -> str:
        return self._urn("job", job_id, self.last_plain_job_id)

    def feed(self, watch_id: int) -> str:
        return self._urn("watch", watch_id, self.last_plain_watch_id)

    def _urn(self, kind: str, number: int, last_plain: int) -> str:
        home = "" if number <= last_plain else f"{self.token}:"
        return f"urn:jobcrawl:{home}{kind}:{number}"
