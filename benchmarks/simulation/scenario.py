"""A seeded history of many boards, played to a tracker one round at a time."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from datetime import date, datetime, time, timedelta
from random import Random
from zoneinfo import ZoneInfo

from benchmarks.simulation import replies
from benchmarks.simulation.faults import BoardDay, strike
from benchmarks.simulation.history import News, Showing, Visit
from benchmarks.simulation.market import Employer
from jobcrawl.demo.server import Hit, Reply

FIRST_DAY = date(2026, 12, 15)  # So that even a short run crosses the new year.
_ROUNDS = (time(7, 0), time(8, 5))
_SIZES = (3, 8, 15, 25, 35)
_JUMPIT_CATEGORIES = (*range(1, 14), *range(15, 23))
_IDS_A_CATEGORY = 1_000_000

Told = Mapping[tuple[str, datetime], list[News]]
"""A tracker's news, by the board's name and the time of the round."""


@dataclass(frozen=True)
class Board:
    platform: str
    name: str
    """A slug or a category's code."""
    days: dict[date, BoardDay]


class Scenario:
    """It is also the site: it answers for the round under way, and notes what was asked."""

    def __init__(self, seed: int, sources: int, days: int, turmoil: float = 1) -> None:
        self.days = [FIRST_DAY + timedelta(days=number) for number in range(days)]
        self.boards: dict[str, Board] = {}
        categories = list(_JUMPIT_CATEGORIES)
        for number in range(sources):
            category = categories.pop(0) if categories and number % 5 in (1, 3) else None
            board = self._invent(Random(f"{seed} {number}"), number, category, turmoil)
            self.boards[board.name] = board
        self._now = self._rounds_of(FIRST_DAY)[0]
        self._listed_at: dict[tuple[str, date], datetime] = {}
        self._details_read: dict[date, set[int]] = defaultdict(set)

    def play(self) -> Iterator[datetime]:
        for today in self.days:
            for self._now in self._rounds_of(today):  # noqa: B020
                yield self._now

    def __call__(self, hit: Hit) -> Reply | None:
        today = self._now.date()
        match hit.path.split("/")[1:]:
            case ["v1", "boards", name, "jobs"]:
                return self._list(name, 1)
            case ["api", "positions"]:
                return self._list(hit.query["jobCategory"], int(hit.query["page"]))
            case ["api", "position", number]:
                day = self.boards[str(int(number) // _IDS_A_CATEGORY)].days[today]
                self._details_read[today].add(int(number))
                return replies.jumpit_detail(day, next(j for j in day.jobs if j.id == int(number)))
        return None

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

    def _invent(self, random: Random, number: int, category: int | None, turmoil: float) -> Board:
        paged = category is not None
        # Greenhouse boards all count from the same id.
        employer = Employer(random, random.choice(_SIZES), (category or 0) * _IDS_A_CATEGORY + 1)
        faults = strike(random, paged=paged, turmoil=turmoil)
        days = {
            today: BoardDay(today, jobs, next(faults), paged)
            for today, jobs in zip(self.days, employer.lists(self.days), strict=True)
        }
        if paged:
            return Board("jumpit", str(category), days)
        return Board("greenhouse", f"board{number}", days)

    def _rounds_of(self, today: date) -> list[datetime]:
        """A second round is played only when it can learn something."""
        again = any(board.days[today].has_passing_fault() for board in self.boards.values())
        times = _ROUNDS if again else _ROUNDS[:1]
        return [datetime.combine(today, at, ZoneInfo("Asia/Seoul")) for at in times]

    def _is_turned_away(self, platform: str, today: date) -> bool:
        return any(
            board.platform == platform and board.days[today].turns_visitors_away()
            for board in self.boards.values()
        )

    def _list(self, name: str, page: int) -> Reply:
        day = self.boards[name].days[self._now.date()]
        if failure := replies.failure(day, page, is_first_round=self._now.time() == _ROUNDS[0]):
            return failure
        self._listed_at.setdefault((name, day.today), self._now)
        return replies.jumpit_list(day, page) if day.paged else replies.greenhouse_list(day, name)
