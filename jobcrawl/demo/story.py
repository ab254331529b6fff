"""Five days of three invented companies and one search, in a throw-away home."""

import os
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from datetime import date, timedelta
from pathlib import Path

from jobcrawl.app.applications.rules.marks import Stage
from jobcrawl.demo.server import Hit, RehearsalServer, Reply
from jobcrawl.demo.sites import GreenhouseSite, Job, JumpitSite
from jobcrawl.store.local import LocalServer

DAYS = 5
BOARDS = ("hanbit", "naru", "dalbit")
CATEGORY = "1"
MARKS = {
    "101": (Stage.APPLIED, "사내 추천으로 지원. 결제 정산 경험을 강조할 것."),
    "202": (Stage.APPLIED, None),
    "9003": (Stage.SAVED, None),
}
"""What the user does on the first day, by the id that a job has on its site."""
RESUME = "백엔드 개발자 (경력 4년)\n기술: Kotlin, Spring, MySQL, Kubernetes\n희망 근무지: 서울"
UNANSWERED = ("202", "10일 전", "이력서 v2")
"""It was sent before the first day, so on the last it has had no answer for two weeks."""
INTERVIEWED = "101"
DATES = ("내일 14:00~15:30 1차 면접", "8일 뒤 10:00 코딩테스트")
"""Noted on the last day."""

_HANBIT, _NARU, _DALBIT = "한빛소프트랩", "나루모빌리티", "달빛커머스"


def play(server: RehearsalServer, last_day: date) -> Iterator[str]:
    """Set the sites up for each day in turn, and say what the employers did."""

    def due(days: int) -> date:
        return last_day + timedelta(days)

    payments = _job(101, "결제 플랫폼 백엔드 개발자", _HANBIT, "Kotlin Spring", due(20))
    data = _job(102, "데이터 엔지니어", _HANBIT, "Python Airflow", due(9))
    designer = _job(103, "프로덕트 디자이너", _HANBIT, "Figma")
    android = _job(201, "Android 개발자", _NARU, "Kotlin", due(3), "경기 성남시 분당구")
    routing = _job(202, "경로 탐색 서버 개발자", _NARU, "Go C++", None, "경기 성남시 분당구")
    security = _job(203, "정보보안 담당자", _NARU, "ISMS", None, "경기 성남시 분당구")
    dispatch = _job(204, "배차 최적화 엔지니어", _NARU, "Python", due(25), "경기 성남시 분당구")
    search = _job(301, "검색 서비스 개발자", _DALBIT, "Java Elasticsearch")
    logistics = _job(302, "물류 시스템 개발자", _DALBIT, "Java", None, "부산 해운대구")
    game = _job(9001, "게임 서버 개발자", "(주)별무리게임즈", "C++ Redis", due(15))
    health = _job(
        9002, "Node.js 백엔드 개발자", "온새미헬스", "Node.js AWS", due(12), "대전 유성구"
    )
    learning = _job(9003, "Java 서버 개발자 (신입)", "다솜에듀", "Java MySQL", due(7))
    learning.career = (0, 0)
    platform = _job(104, "플랫폼 엔지니어", _HANBIT, "Kubernetes Terraform", due(30))
    platform.body += "\n전면 재택근무가 가능합니다."

    ages = {101: 24, 102: 131, 103: 45, 104: 0, 201: 17, 202: 412, 203: 66, 204: 3, 301: 9, 302: 30}
    own = (
        payments,
        data,
        designer,
        platform,
        android,
        routing,
        security,
        dispatch,
        search,
        logistics,
    )
    for job in own:
        job.published = due(-ages[job.id])
    for job, pay in ((payments, "6,000~9,000"), (game, "5,000~7,000"), (learning, "3,800")):
        job.body += f"\n연봉 {pay}만원"

    hanbit, naru, dalbit = (
        [payments, data, designer],
        [android, routing, security],
        [search, logistics],
    )
    board = [game, health, learning, replace(payments, id=9004, company=f"(주){_HANBIT}")]
    server.sites += [
        GreenhouseSite(dict(zip(BOARDS, (hanbit, naru, dalbit), strict=True))),
        JumpitSite({CATEGORY: board}),
    ]
    yield "The first collection is no news. You add a résumé and mark three jobs."

    hanbit.remove(designer)
    naru.append(dispatch)
    yield f"{_NARU} opens a job. One at {_HANBIT} is missing, but one miss closes nothing."

    server.sites.insert(0, _jumpit_outage)
    yield "It is missing again, so it closes. Jumpit is down: that run fails and closes nothing."

    server.sites.remove(_jumpit_outage)
    naru.remove(security)
    board.append(replace(dispatch, id=9005, company=f"{_NARU}(주)"))
    board[0] = replace(game, id=9006, deadline=due(45))
    yield f"Jumpit is back, with a copy of {_NARU}'s job and a re-post. Neither is a new job."

    hanbit += [designer, platform]
    data.title, data.deadline, data.version = "시니어 데이터 엔지니어", due(23), 2
    dalbit.clear()
    yield f"A job returns, one is edited, one is new. {_DALBIT}'s board is suddenly empty: held."


def _job(
    job_id: int,
    title: str,
    company: str,
    skills: str,
    deadline: date | None = None,
    location: str = "서울 강남구",
) -> Job:
    body = (
        f"{company}에서 함께 일할 {title}를 찾습니다.\n"
        f"{', '.join(skills.split())} 경험을 살려 서비스를 설계하고 운영합니다.\n"
        "서류 전형과 두 번의 면접으로 진행합니다."
    )
    return Job(job_id, title, company, location, body, deadline, skills.split())


def _jumpit_outage(hit: Hit) -> Reply | None:
    if hit.host == JumpitSite.host and hit.path != "/robots.txt":
        return Reply("<h1>서비스 점검 중입니다</h1>", 503)
    return None


@contextmanager
def rehearsal() -> Iterator[RehearsalServer]:
    """Within this, none of the user's own data, channels or settings but the language apply."""
    own = _take_settings()
    with tempfile.TemporaryDirectory(prefix="jobcrawl-demo-") as home, RehearsalServer() as server:
        os.environ.update(
            JOBCRAWL_HOME=home, JOBCRAWL_UPSTREAM=server.origin, JOBCRAWL_DELAY_SCALE="0"
        )
        os.environ["JOBCRAWL_LANGUAGE"] = own.get("JOBCRAWL_LANGUAGE", "")
        try:
            yield server
        finally:
            LocalServer(Path(home)).destroy()
            _take_settings()
            os.environ.update(own)


def _take_settings() -> dict[str, str]:
    return {name: os.environ.pop(name) for name in list(os.environ) if name.startswith("JOBCRAWL_")}
