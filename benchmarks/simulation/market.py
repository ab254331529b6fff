"""What employers really do: postings open, change, close, return and are re-posted."""

from collections.abc import Iterator
from dataclasses import replace
from datetime import date, timedelta
from itertools import count
from random import Random

from benchmarks.simulation.history import FIELDS, Job

ROLES = ("백엔드 개발자", "C++ 엔지니어", "C# 엔지니어", "Data Engineer", "QA (마감 임박 아님)")
PLACES = ("서울 강남구", "경기 성남시", "대전 유성구", "제주 제주시", "Remote")
_SECOND_OFFICE = ("부산 해운대구",)
TAGS = ("Java", "Kotlin", "Python", "Go", "AWS", "Kafka", "React")
_SMALL_PRINT = "R&D 경험 우대\n마감된 공고는 지원할 수 없습니다."

# Chances a day: for each posting, and the last for the whole board.
_OPENS = 0.05
_GOES = 0.025
_IS_EDITED = 0.02
_IS_REPOSTED = 0.004
_IS_EXTENDED_ON_LAST_DAY = 0.25
_LEAVES_ONCE_EXPIRED = 0.6
_COMES_BACK = 0.025
_HIRING_STOPS = 0.004
_IDS_AN_EMPLOYER = 50_000
_LONGEST_ABSENCE = timedelta(days=10)


def copies(employers: dict[str, list[tuple[Job, ...]]], first_id: int) -> Iterator[tuple[Job, ...]]:
    """Each morning's list of a job board that carries every fourth job, up to two days late."""
    first_mornings: dict[int, int] = {}
    for morning, lists in enumerate(zip(*employers.values(), strict=True)):
        carried = []
        for number, (name, jobs) in enumerate(zip(employers, lists, strict=True)):
            offset = first_id + number * _IDS_AN_EMPLOYER
            for job in (each for each in jobs if each.first_id % 4 == 0):
                ids = {"id": offset + job.id, "first_id": offset + job.first_id}
                if morning >= first_mornings.setdefault(ids["first_id"], morning + job.id % 3):
                    carried.append(replace(job, **ids, copy_of=(name, job.first_id)))
        yield tuple(carried)


class Employer:
    def __init__(self, random: Random, size: int, first_id: int) -> None:
        self._random = random
        self._size = size
        self._ids = count(first_id)
        self._listed: list[Job] = []
        self._gone: dict[Job, date] = {}

    def lists(self, days: list[date]) -> Iterator[tuple[Job, ...]]:
        """Each morning's true list, newest first."""
        for today in days:
            self._pass_night(today)
            for _ in range(self._size):
                if today == days[0] or self._happens(_OPENS):
                    self._open(today)
            yield tuple(sorted(self._listed, key=lambda job: -job.id))

    def _pass_night(self, today: date) -> None:
        goes = self._random.choice((0.7, 1)) if self._happens(_HIRING_STOPS) else _GOES
        returning = [
            job
            for job, since in self._gone.items()
            if today - since <= _LONGEST_ABSENCE and self._happens(_COMES_BACK)
        ]
        staying = []
        for job in self._listed:
            ends_tonight = job.deadline == today - timedelta(days=1)
            if ends_tonight and self._happens(_IS_EXTENDED_ON_LAST_DAY):
                job = self._edit(job, "deadline", today)
            if self._happens(_LEAVES_ONCE_EXPIRED if job.has_expired(today) else goes):
                self._gone[job] = today
            elif self._happens(_IS_REPOSTED):
                staying.append(self._renew(job, today, as_new=True))
            elif self._happens(_IS_EDITED):
                for name in self._random.sample(FIELDS, self._random.choice((1, 1, 2))):
                    job = self._edit(job, name, today)
                staying.append(job)
            else:
                staying.append(job)
        for job in returning:
            del self._gone[job]
            staying.append(self._renew(job, today, as_new=self._happens(0.5)))
        self._listed = staying

    def _open(self, today: date) -> None:
        number = next(self._ids)
        job = Job(
            id=number,
            first_id=number,
            title=f"{self._random.choice(ROLES)} {number}",
            location=self._some(PLACES),
            tags=self._some(TAGS),
            body=f"{number}번 팀의 동료를 찾습니다.\n{_SMALL_PRINT}",
            deadline=self._later_than(today) if self._happens(0.5) else None,
        )
        self._listed.append(job)
        if self._happens(0.1):
            twin = next(self._ids)
            self._listed.append(replace(job, id=twin, first_id=twin, location=_SECOND_OFFICE))

    def _edit(self, job: Job, name: str, today: date) -> Job:
        edits = job.edits + 1
        values = {
            "title": f"{job.title.partition(' / ')[0]} / {edits}차",
            "location": job.location if job.location == _SECOND_OFFICE else self._some(PLACES),
            "tags": self._some(TAGS),
            "body": f"{job.body}\n{edits}번째 안내",
            "deadline": self._later_than(max(today, job.deadline or today)),
        }
        return replace(job, edits=edits, **{name: values[name]})

    def _renew(self, job: Job, today: date, *, as_new: bool) -> Job:
        if job.has_expired(today):
            job = self._edit(job, "deadline", today)
        return replace(job, id=next(self._ids)) if as_new else job

    def _some(self, choices: tuple[str, ...]) -> tuple[str, ...]:
        return tuple(sorted(self._random.sample(choices, self._random.randint(1, 2))))

    def _later_than(self, day: date) -> date:
        return day + timedelta(days=self._random.randint(1, 30))

    def _happens(self, chance: float) -> bool:
        return self._random.random() < chance
