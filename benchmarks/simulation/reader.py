"""Judges the digests that a webhook received, as the person who reads them would."""

import re
from collections.abc import Iterator, Mapping
from datetime import date

from benchmarks.simulation.history import Job
from benchmarks.simulation.verdict import Delivered, Verdict

Lists = Mapping[str, Mapping[date, tuple[Job, ...]]]
"""Each morning's true list, by the board's name."""
Opening = tuple[str, int]
"""What a person applies to: its employer's board, and the first id that it had there."""

_HEADING = re.compile(r"(\w[\w ]*) \(\d+\)")
_LINK = re.compile(
    r"greenhouse\.io/(?P<slug>\w+)/jobs/(?P<number>\d+)|(?:/position/|/Job_)(?P<unique>\d+)"
)


def judge(lists: Lists, digests: Mapping[date, list[str]], verdict: Verdict) -> None:
    openings: dict[tuple[str | None, int], Opening] = {}
    live_since: dict[Opening, date] = {}
    last_live_on: dict[Opening, date] = {}
    is_told_gone: dict[Opening, bool] = {}
    for today in sorted({day for days in lists.values() for day in days}):
        for board, days in lists.items():
            for job in days[today]:
                opening = job.copy_of or (board, job.first_id)
                openings[board, job.id] = openings[None, job.id] = opening
                if not job.has_expired(today):
                    live_since.setdefault(opening, today)
                    last_live_on[opening] = today

        for heading, link in _entries(digests.get(today, [])):
            opening = openings[link["slug"], int(link["number"] or link["unique"])]
            if heading == "New" and opening in is_told_gone:
                verdict.counts[Delivered.NEW_AGAIN] += 1
            elif heading == "New":
                verdict.add(Delivered.NEW, (today - live_since[opening]).days)
            elif heading == "Gone" and last_live_on[opening] == today:
                verdict.counts[Delivered.FALSELY_GONE] += 1
            elif heading == "Gone" and is_told_gone.get(opening):
                verdict.counts[Delivered.GONE_AGAIN] += 1
            elif heading == "Gone":
                verdict.add(Delivered.GONE, (today - last_live_on[opening]).days - 1)
            is_told_gone[opening] = heading == "Gone"


def _entries(messages: list[str]) -> Iterator[tuple[str, re.Match[str]]]:
    """Each job's link, with the heading that it stands under."""
    heading = ""
    for line in "\n".join(messages).splitlines():
        if found := _HEADING.fullmatch(line):
            heading = found[1]
        elif link := _LINK.search(line):
            yield heading, link
