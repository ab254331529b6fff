"""A seeded history of many boards, played to a tracker one round at a time."""

import json
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from datetime import date, datetime, time, timedelta
from functools import cache
from math import ceil
from random import Random
from zoneinfo import ZoneInfo

from benchmarks.simulation import replies
from benchmarks.simulation.faults import LAG_DAYS, BoardDay, strike, strike_addresses
from benchmarks.simulation.history import Job, News, Showing, Visit
from benchmarks.simulation.market import Employer, copies
from jobcrawl.demo.server import Hit, Reply

FIRST_DAY = date(2026, 12, 15)  # So that even a short run crosses the new year.
SEOUL = ZoneInfo("Asia/Seoul")
_ROUNDS = (time(7, 0), time(8, 5))
_SIZES = (3, 8, 15, 25, 35)
_JUMPIT_CATEGORIES = (*range(1, 14), *range(15, 23))
_IDS_A_BOARD = 1_000_000
_FIRST_WORKDAY_BOARD = 100
_COPIED_EMPLOYERS = 8
WEBHOOK = "/digest"

Told = Mapping[tuple[str, datetime], list[News]]
"""A tracker's news, by the board's name and the time of the round."""


@dataclass(frozen=True)
class Board:
    platform: str
    name: str
    """A slug or a category's code."""
    days: dict[date, BoardDay]
    group: str
    """The column in which it is counted."""

    @property
    def source(self) -> dict[str, str]:
        if self.platform == "workday":
            return {"slug": f"https://t{self.name}.wd3.myworkdayjobs.com/Careers"}
        return {"slug" if self.platform == "greenhouse" else "category": self.name}


class Scenario:
    """It is also the site: it answers for the round under way, and notes what was asked."""

    def __init__(self, seed: int, sources: int, days: int, turmoil: float = 1) -> None:
        self.days = [FIRST_DAY + timedelta(days=number) for number in range(days)]
        self.boards: dict[str, Board] = {}
        self.digests: dict[date, list[str]] = defaultdict(list)
        self.requests: Counter[str] = Counter()
        self._seed, self._turmoil = seed, turmoil
        self._populate(sources)
        self._rounds_of = cache(self._find_rounds_of)
        self._is_turned_away = cache(self._find_turned_away)
        self._now = self._rounds_of(FIRST_DAY)[0]
        self._listed_at: dict[tuple[str, date], datetime] = {}
        self._details_read: dict[date, set[int]] = defaultdict(set)

    def play(self) -> Iterator[datetime]:
        for today in self.days:
            for self._now in self._rounds_of(today):  # noqa: B020
                yield self._now

    def __call__(self, hit: Hit) -> Reply | None:
        match hit.path.split("/")[1:]:
            case ["v1", "boards", name, "jobs"]:
                return self._list(name, 1)
            case ["api", "positions"]:
                return self._list(hit.query["jobCategory"], int(hit.query["page"]))
            case ["wday", "cxs", tenant, _, "jobs"]:
                asked = json.loads(hit.body)
                return self._list(tenant[1:], asked["offset"] // asked["limit"] + 1)
            case ["v1", "boards", name, "jobs", number]:
                return self._one(name, int(number))
            case ["api", "position", last] | ["wday", *_, last]:
                job_id = int(last.removeprefix("Job_"))
                self.note_detail(job_id)
                return self._one(str(job_id // _IDS_A_BOARD), job_id)
        if hit.path == WEBHOOK:
            self.digests[self._now.date()].append(json.loads(hit.body)["message"])
            return Reply.json({})
        return None

    def note_list(self, name: str) -> None:
        self._listed_at.setdefault((name, self._now.date()), self._now)

    def note_detail(self, job_id: int) -> None:
        self._details_read[self._now.date()].add(job_id)

    def is_last_round_of_day(self) -> bool:
        return self._now == self._rounds_of(self._now.date())[-1]

    def visits(self, board: Board, told: Told) -> Iterator[Visit]:
        for today, day in board.days.items():
            rounds = self._rounds_of(today)
            # A tracker that did not ask is held to what it would have seen, unless turned away.
            unasked = None if self._is_turned_away(board.platform, today) else rounds[-1]
            listed_at = self._listed_at.get((board.name, today), unasked)
            for now in rounds:
                showing = day.showing(self._details_read[today]) if now == listed_at else Showing()
                news = told.get((board.name, now), [])
                yield Visit(today, day.jobs, showing, news, is_last_of_day=now == rounds[-1])

    def _populate(self, sources: int) -> None:
        """`sources` on Greenhouse and Jumpit, a tenth more on Workday, and one list of copies."""
        *categories, category_of_copies = _JUMPIT_CATEGORIES
        for number in range(sources):
            if categories and number % 5 in (1, 3):
                self._add_employer(number, "jumpit", str(categories.pop(0)))
            else:
                self._add_employer(number, "greenhouse", f"board{number}")
        own = [board for board in self.boards.values() if board.platform == "greenhouse"]
        for number in range(ceil(sources / 10)):
            self._add_employer(sources + number, "workday", str(_FIRST_WORKDAY_BOARD + number))
        copied = {b.name: [day.jobs for day in b.days.values()] for b in own[:_COPIED_EMPLOYERS]}
        lists = copies(copied, category_of_copies * _IDS_A_BOARD)
        self._add(
            "jumpit", str(category_of_copies), lists, Random(f"{self._seed} copies"), "copies"
        )

    def _add_employer(self, number: int, platform: str, name: str) -> None:
        random = Random(f"{self._seed} {number}")
        # Greenhouse boards all count from the same id.
        first_id = 1 if platform == "greenhouse" else int(name) * _IDS_A_BOARD + 1
        lists = Employer(random, random.choice(_SIZES), first_id).lists(self.days)
        if platform == "workday":
            lists = (tuple(replace(job, tags=()) for job in jobs) for jobs in lists)
        self._add(platform, name, lists, random, platform)

    def _add(
        self, platform: str, name: str, lists: Iterator[tuple[Job, ...]], random: Random, group: str
    ) -> None:
        faults = strike(random, paged=platform != "greenhouse", turmoil=self._turmoil)
        of_addresses = strike_addresses(Random(f"{self._seed} {name} addresses"), self._turmoil)
        days: dict[date, BoardDay] = {}
        for today, jobs in zip(self.days, lists, strict=True):
            earlier = days.get(today - timedelta(days=LAG_DAYS))
            address_fault = None if platform == "jumpit" else next(of_addresses)
            days[today] = BoardDay(
                today, jobs, next(faults), platform, address_fault, earlier.jobs if earlier else ()
            )
        self.boards[name] = Board(platform, name, days, group)

    def _find_rounds_of(self, today: date) -> list[datetime]:
        """A second round is played only when it can learn something."""
        again = any(board.days[today].has_passing_fault() for board in self.boards.values())
        times = _ROUNDS if again else _ROUNDS[:1]
        return [datetime.combine(today, at, SEOUL) for at in times]

    def _find_turned_away(self, platform: str, today: date) -> bool:
        return any(
            board.platform == platform and board.days[today].turns_visitors_away()
            for board in self.boards.values()
        )

    def _one(self, name: str, job_id: int) -> Reply:
        day = self.boards[name].days[self._now.date()]
        self.requests["details" if any(job.id == job_id for job in day.declared()) else "asks"] += 1
        return replies.one_posting(day, name, job_id)

    def _list(self, name: str, page: int) -> Reply:
        self.requests["list pages"] += 1
        day = self.boards[name].days[self._now.date()]
        if failure := replies.failure(day, page, is_first_round=self._now.time() == _ROUNDS[0]):
            return failure
        self.note_list(name)
        return replies.paged_list(day, page) if day.paged else replies.greenhouse_list(day, name)
