"""Which id a job has, however its postings are joined and parted.

Every new posting brings a job id, and holds it from then on. A job is known by the oldest id
that any of its postings holds, and the others lead to that one. So the older job survives a
merge, and after a split each part has the id that it came with.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from jobcrawl.domain.jobs.copies import Job


class JobId(NamedTuple):
    id: int
    holder_id: int
    """The posting that this id goes with."""
    merged_into: int | None = None


def identify(
    jobs: Sequence[Job], ids: Iterable[JobId], new_ids: Callable[[int], Iterable[int]]
) -> list[JobId]:
    """Give newly linked postings their `job_id`, and return all their ids as they now stand."""
    heirs = _heirs(jobs)
    held = defaultdict(list)
    for each in ids:
        held[heirs.get(each.holder_id, each.holder_id)].append(each.id)
    for posting_id, new_id in zip(heirs, new_ids(len(heirs)), strict=True):
        held[posting_id].append(new_id)

    settled = []
    for job in jobs:
        (survivor, holder_id), *merged = sorted((n, c.id) for c in job for n in held[c.id])
        settled += [JobId(survivor, holder_id), *(JobId(*each, survivor) for each in merged)]
        for copy in job:
            copy.posting.job_id = survivor
    return settled


def _heirs(jobs: Sequence[Job]) -> dict[int, int]:
    """A copy whose place goes to its board's newer posting leaves its ids to that posting."""
    parts = defaultdict(set)
    for job in jobs:
        for copy in job:
            parts[copy.posting.job_id].add(job)
    return {
        copy.id: heir.id
        for job in jobs
        for copy in job
        for part in parts[copy.posting.job_id] - {job}
        for heir in part
        if heir.posting.job_id != copy.posting.job_id and copy.is_followed_by(heir)
    }
