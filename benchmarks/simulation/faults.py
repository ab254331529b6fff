"""The ways in which sites misbehave, and what each leaves for a visitor to see."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date
from enum import Enum, auto
from random import Random
from zlib import crc32

from benchmarks.simulation.history import FIELDS, Job, Showing

LAG_DAYS = 3
_PAGE_SIZES = {"jumpit": 10, "workday": 20}
_ONLY_IN_DETAIL = {"jumpit": ("body",), "workday": ("body", "deadline", "location")}
_SHARE_OF_ROWS_STRUCK = 0.25


class Fault(Enum):
    # The list cannot be read.
    SERVER_ERROR = auto()
    MAINTENANCE_PAGE = auto()
    ERROR_OBJECT = auto()
    BLOCK_PAGE = auto()
    # The same, until the day's second round.
    HICCUP = auto()
    RETRY_AFTER = auto()
    # The list is visibly incomplete.
    SHORT_LIST = auto()
    ROWS_WITHOUT_ID = auto()
    PAGE_ONE_AGAIN = auto()
    EMPTY_PAGE = auto()
    SHIFTED_ROWS = auto()
    # The list is wrong and looks right.
    EMPTY_LIST = auto()
    MOST_ROWS_DROPPED = auto()
    SOME_ROWS_DROPPED = auto()
    # Parts of a posting cannot be read.
    NO_TITLE = auto()
    TAGS_AS_NUMBERS = auto()
    GARBLED_DEADLINE = auto()
    BLANK_BODY = auto()
    DETAIL_ERROR = auto()
    DETAILS_REFUSED = auto()
    # The same facts, said differently.
    ZERO_TOTALS = auto()
    REPEATED_ROW = auto()
    SHUFFLED = auto()
    TRACKING = auto()
    BUMPED_VERSIONS = auto()
    NEW_MARKUP = auto()
    CONTROL_CHARACTERS = auto()
    RESPELT_DEADLINES = auto()


class AddressFault(Enum):
    """Of a posting's own address, while the list leaves the posting out."""

    SERVER_ERROR = auto()
    REFUSED = auto()
    THROTTLED = auto()
    LANDING_PAGE = auto()
    """The board's front page, with status 200."""
    LAGS = auto()
    """It answers as it did some days ago: closed postings look open, and new ones unknown."""


_PASSING = {Fault.HICCUP, Fault.RETRY_AFTER}
_UNREADABLE = {Fault.SERVER_ERROR, Fault.MAINTENANCE_PAGE, Fault.ERROR_OBJECT, Fault.BLOCK_PAGE}
_OF_PAGING = {Fault.PAGE_ONE_AGAIN, Fault.EMPTY_PAGE, Fault.SHIFTED_ROWS}
_INCOMPLETE = {Fault.SHORT_LIST, Fault.ROWS_WITHOUT_ID, *_OF_PAGING}
_DECEPTIVE = {Fault.EMPTY_LIST, Fault.MOST_ROWS_DROPPED, Fault.SOME_ROWS_DROPPED}
_ONE_AT_A_TIME = _PASSING | _UNREADABLE | _INCOMPLETE | _DECEPTIVE
_NOT_ON_ONE_PAGE = {Fault.ZERO_TOTALS, Fault.DETAIL_ERROR, Fault.DETAILS_REFUSED, *_OF_PAGING}

# The chance that a fault begins at a board on a day. Those that stop a whole host are rarer.
_USUAL_CHANCE = 0.01
_CHANCES = dict.fromkeys(Fault, _USUAL_CHANCE) | {
    Fault.BLOCK_PAGE: 0.0005,
    Fault.RETRY_AFTER: 0.001,
    Fault.HICCUP: 0.003,
}
_DURATIONS = (1, 1, 1, 1, 1, 2, 2, 3, 3, 10)


def strike(random: Random, *, paged: bool, turmoil: float) -> Iterator[dict[Fault, int]]:
    """Each day's faults, with the number that picks their victims."""
    possible = [fault for fault in Fault if paged or fault not in _NOT_ON_ONE_PAGE]
    days_left: dict[Fault, int] = {}
    salts: dict[Fault, int] = {}
    while True:
        days_left = {fault: days - 1 for fault, days in days_left.items() if days > 1}
        for fault in random.sample(possible, len(possible)):
            rivals = _ONE_AT_A_TIME if fault in _ONE_AT_A_TIME else {fault}
            if random.random() < _CHANCES[fault] * turmoil and rivals.isdisjoint(days_left):
                days_left[fault] = 1 if fault in _PASSING else random.choice(_DURATIONS)
                salts[fault] = random.getrandbits(32)
        yield {fault: salts[fault] for fault in days_left}


def strike_addresses(random: Random, turmoil: float) -> Iterator[AddressFault | None]:
    """Each day's fault. They are as likely and as long as the others."""
    while True:
        struck = [fault for fault in AddressFault if random.random() < _USUAL_CHANCE * turmoil]
        yield from [random.choice(struck)] * random.choice(_DURATIONS) if struck else [None]


@dataclass(frozen=True)
class BoardDay:
    """One board on one day. A paged board keeps its bodies on detail pages."""

    today: date
    jobs: tuple[Job, ...]
    faults: dict[Fault, int]
    platform: str
    address_fault: AddressFault | None = None
    earlier_jobs: tuple[Job, ...] = ()
    """Those of LAG_DAYS ago."""

    @property
    def paged(self) -> bool:
        return self.platform in _PAGE_SIZES

    def strikes(self, fault: Fault, job: Job) -> bool:
        if fault not in self.faults:
            return False
        return Random(crc32(b"%d" % job.id, self.faults[fault])).random() < _SHARE_OF_ROWS_STRUCK

    def has_passing_fault(self) -> bool:
        return not _PASSING.isdisjoint(self.faults) or self.address_fault is AddressFault.THROTTLED

    def throttles_details(self) -> bool:
        """Half the refusals are a 429, which speaks for the whole host; the rest are a 403."""
        return self.faults.get(Fault.DETAILS_REFUSED, 0) % 2 == 1

    def turns_visitors_away(self) -> bool:
        """Whether a polite tracker may leave the host's other boards unread today."""
        throttles = self.throttles_details() or self.address_fault is AddressFault.THROTTLED
        return Fault.BLOCK_PAGE in self.faults or throttles

    def declared(self) -> list[Job]:
        """The jobs that the site counts in its total."""
        if Fault.EMPTY_LIST in self.faults:
            return []
        if Fault.MOST_ROWS_DROPPED in self.faults:
            return [job for job in self.jobs if self.strikes(Fault.MOST_ROWS_DROPPED, job)]
        jobs = [job for job in self.jobs if not self.strikes(Fault.SOME_ROWS_DROPPED, job)]
        if Fault.SHUFFLED in self.faults:
            Random(self.today.toordinal()).shuffle(jobs)
        return jobs

    def pages(self) -> list[list[Job]]:
        jobs = self.declared()
        if Fault.SHORT_LIST in self.faults:
            jobs = jobs[: len(jobs) * 2 // 3]
        size = _PAGE_SIZES.get(self.platform, len(jobs) + 1)
        pages = [jobs[start : start + size] for start in range(0, len(jobs), size)] or [[]]
        if len(pages) > 1 and Fault.PAGE_ONE_AGAIN in self.faults:
            pages = pages[:1]
        if len(pages) > 1 and Fault.EMPTY_PAGE in self.faults:
            pages[1] = []
        if len(pages) > 1 and Fault.SHIFTED_ROWS in self.faults:
            pages[1][0] = pages[0][-1]
        if Fault.REPEATED_ROW in self.faults:
            pages[-1] = pages[-1] + pages[-1][:1]
        return pages

    def hides_id(self, job: Job) -> bool:
        # The first row keeps its id: with none at all on a page the list would be unreadable.
        return self.strikes(Fault.ROWS_WITHOUT_ID, job) and job != self.declared()[0]

    def hides_title(self, job: Job) -> bool:
        return self.strikes(Fault.NO_TITLE, job) and job != self.declared()[0]

    def gives_body(self, job: Job) -> bool:
        return self.gives_detail(job) and not self.strikes(Fault.BLANK_BODY, job)

    def gives_detail(self, job: Job) -> bool:
        return not (self.strikes(Fault.DETAIL_ERROR, job) or Fault.DETAILS_REFUSED in self.faults)

    def addressable(self) -> list[Job]:
        """The jobs that have an address today. One deceptive list in four takes theirs with it."""
        if any(self.faults.get(fault, 1) % 4 == 0 for fault in _DECEPTIVE):
            return self.declared()
        return list(self.earlier_jobs if self.address_fault is AddressFault.LAGS else self.jobs)

    def showing(self, details_read: set[int]) -> Showing:
        if not _UNREADABLE.isdisjoint(self.faults):
            return Showing()
        listed = {job for page in self.pages() for job in page if not self.hides_id(job)}
        return Showing(
            rows={job.id: self.readable(job, details_read) for job in listed},
            looks_whole=len(listed) == len(self.declared()),
            with_body=frozenset(job.id for job in listed if self.gives_body(job)),
            answering=None if self.platform == "jumpit" else self._answering(),
        )

    def _answering(self) -> frozenset[int]:
        if self.address_fault not in (None, AddressFault.LAGS):
            return frozenset()
        return frozenset(job.id for job in self.addressable() if self.gives_detail(job))

    def readable(self, job: Job, details_read: set[int]) -> dict[str, object]:
        if self.hides_title(job):
            return {}
        hidden = {
            "tags": Fault.TAGS_AS_NUMBERS in self.faults,
            "deadline": self.strikes(Fault.GARBLED_DEADLINE, job),
            "body": not self.gives_body(job),
        }
        if not (job.id in details_read and self.gives_detail(job)):
            hidden |= dict.fromkeys(_ONLY_IN_DETAIL.get(self.platform, ()), True)
        return {name: getattr(job, name) for name in FIELDS if not hidden.get(name)}
