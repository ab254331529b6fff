"""What is really on offer: an employer's own site, and a job board with copies of some jobs."""

from collections import Counter
from dataclasses import dataclass, field, replace
from datetime import date, timedelta
from itertools import count

from jobcrawl.demo.sites import Job, JumpitSite
from tests.employer import Employer

COMPANY, BOARD = "greenhouse", "jumpit"
ROLES = ("백엔드 개발자", "디자이너")
_TEAMS = ("결제", "검색", "광고", "물류", "보안", "정산", "추천", "지도")


@dataclass(eq=False)
class Opening:
    """One job as its employer means it, and what jobcrawl and the user have had of it."""

    job: Job
    is_up: bool = True
    is_omitted: bool = False
    copy_id: int | None = None

    listed_by: set[str] = field(default_factory=set)
    """The followed platforms that have listed it."""
    misses: Counter[str] = field(default_factory=Counter)
    """By platform, the readings in a row that lacked it."""
    unanswered: int = 0
    is_last_seen_on_board: bool = False
    read_deadline: date | None = None
    is_unread: bool = False
    """It has changed since the company's list was last read."""
    may_be_gone: bool = False
    """Since the last digest, jobcrawl has had a good reason to think so."""

    stage: str | None = None
    marked_on: date | None = None
    notes: list[str] = field(default_factory=list)
    is_counted: bool = False
    """A notification has counted it as new, and it has been open ever since."""
    is_owed: bool = False
    """It is new, and the next digest must say so."""
    told: Counter[object] = field(default_factory=Counter)

    @property
    def title(self):
        return self.job.title

    def is_open(self, today):
        return self.is_up and (self.job.deadline or today) >= today

    def is_listed(self, platform):
        return self.is_up and (not self.is_omitted if platform == COMPANY else bool(self.copy_id))


class Market:
    """Each site keeps one job throughout, so that its list is never empty."""

    def __init__(self, today):
        self._today = today
        self.openings = []
        self.ids = count(1)
        self.employer = Employer([])
        self.gives_deadlines = True

    def move(self, *, gives_deadlines):
        """The employer's board vanishes, and another lists all its jobs under new ids."""
        self.employer.slug, self.gives_deadlines = f"hanbit{next(self.ids)}", gives_deadlines
        for each in self.openings:
            each.job.id, each.is_omitted, each.is_unread = next(self.ids), False, True

    def publish(self, role, deadline):
        number = len(self.openings)
        team = _TEAMS[number % len(_TEAMS)] + _TEAMS[number // len(_TEAMS)]
        body = f"{team} 조직에서 {team} 제품을 맡습니다."
        job = Job(next(self.ids), f"{team} {role}", body=body, deadline=deadline)
        self.openings.append(opening := Opening(job))
        return opening

    def turn(self, today, *, extends):
        """Before each morning. Every third day brings a job, so there is always news to lose."""
        for each in self.openings if extends else ():
            if (
                each.is_up
                and not each.is_unread
                and self._today <= (each.job.deadline or date.max) < today
            ):
                each.job.deadline, each.is_unread = today + timedelta(days=5), True
        if today.toordinal() // 3 != self._today.toordinal() // 3:
            opening = self.publish(ROLES[0], today + timedelta(days=9))
            opening.copy_id = next(self.ids)
        self._today = today

    def __call__(self, hit):
        up = [each for each in self.openings if each.is_up]
        own = (o.job if self.gives_deadlines else replace(o.job, deadline=None) for o in up)
        self.employer.jobs = [Job(900, "총무 담당자"), *own]
        self.employer.omitted = {each.job.id for each in up if each.is_omitted}
        copies = [replace(each.job, id=each.copy_id) for each in up if each.copy_id]
        board = JumpitSite({"1": [Job(901, "회계 담당자", company="다온물산"), *copies]})
        return self.employer(hit) or board(hit)
