"""Where a site says of one posting that it is open."""

from dataclasses import KW_ONLY, dataclass
from typing import Any

from jobcrawl.base_spiders.endpoints import Endpoint
from jobcrawl.base_spiders.values import Spec, read_one
from jobcrawl.domain.crawl.asking import OpenPosting


@dataclass(frozen=True)
class OwnAddress:
    """`url` has the blanks of `detail_url`, and is that address unless given.

    The paths start at the top of the reply.
    """

    url: str | Endpoint | None = None
    _: KW_ONLY
    id: Spec = "id"
    open_if: Spec | None = None
    """Left out where a closed posting is not served at all."""
    deadline: Spec | None = None
    """One that has passed shows the posting closed, and a later one replaces the stored one."""
    gone_statuses: tuple[int, ...] = ()
    """Those that say "no such posting", besides 404 and 410."""

    def read(self, reply: Any) -> OpenPosting | None:
        if (job_id := read_one(reply, self.id)) is None:
            raise ValueError("the reply is not a posting")  # Such as an error with status 200.
        if self.open_if and not read_one(reply, self.open_if):
            return None
        return OpenPosting(job_id, self.deadline and read_one(reply, self.deadline))
