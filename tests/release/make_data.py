"""How data/ was made, a folder for each release's schema. Run it with that release's code:

git worktree add ../release 3b5ff65 && cd ../release    # 0001. For 0016, d5d3145
PYTHONPATH=. python ../jobcrawl/tests/release/make_data.py
"""

import json
import re
import subprocess
import tempfile
from dataclasses import replace
from datetime import date, timedelta
from pathlib import Path

import pytest
from fastapi.testclient import TestClient

from jobcrawl.app.server import create_app
from jobcrawl.app.web.guard import Access
from jobcrawl.config import DEFAULT_HOST
from jobcrawl.demo.server import RehearsalServer
from jobcrawl.demo.sites import GreenhouseSite, Job, JumpitSite
from jobcrawl.store import schema
from jobcrawl.store.local import LocalServer
from tests.scene import Webhook
from tests.sites.lever import LeverSite, job_id
from tests.world import World

DATA = Path(__file__).parent / "data"
# What one version of pg_dump writes and another version of the server refuses.
NOT_PORTABLE = re.compile(r"^(--.*|\\.*|SET .*|)\n", re.M)
FEED_ID = re.compile(r"urn:jobcrawl:(?:\w+:)?job:\d+|(?:job|next)-\d+@[\w.]*jobcrawl")


def live_a_year(world):
    old = [Job(1, "사내 변호사"), Job(2, "물류 기획자", tags=["Excel"])]
    company = [
        Job(10, "백엔드 개발자", body="Python으로 결제 서버를 만듭니다.", tags=["Python"]),
        Job(11, "데이터 엔지니어", body="주 2일 재택근무를 합니다.", deadline=date(2026, 3, 6)),
        Job(12, "보안 엔지니어", body="침해 사고에 대응합니다."),
        Job(13, "QA 엔지니어", body="출시 전에 검증합니다."),
        Job(14, "총무 담당자", body="사무실을 돌봅니다."),
    ]
    lever = [
        Job(20, "iOS 개발자", "다온물산"),
        Job(21, "Platform Engineer", "다온물산", "Seoul", "We run Kubernetes."),
    ]
    late = Job(15, "프론트엔드 개발자", body="React로 화면을 만듭니다.", deadline=date(2026, 4, 30))
    board = [
        replace(company[0], id=30, company="(주)한빛소프트랩", deadline=date(2026, 4, 15)),
        replace(company[2], id=31, title="정보보호 담당"),
        replace(company[3], id=32),
        replace(lever[0], id=33, company="다온커머스"),
        replace(late, id=34),
        Job(35, "안드로이드 개발자", "누리모빌리티", "부산 해운대구", "Kotlin을 씁니다."),
    ]
    boards = {"hanbit": old, "maru": [Job(40, "임베디드 개발자", "마루로보틱스")]}
    searches = {"1": [replace(old[0], id=3)]}
    lever_site = LeverSite(lever)
    lever_site.row = lambda job: (
        LeverSite.row(lever_site, job) | {"workplaceType": "hybrid" if job.id == 20 else "remote"}
    )
    for site in (GreenhouseSite(boards), JumpitSite(searches), lever_site):
        world.serve(site)

    world.set_now("2025-06-02T07:00:00+09:00")
    world.add("greenhouse", "--slug", "hanbit")
    world.add("jumpit", "--category", "1")
    world.collect()
    boards["hanbit"], searches["1"] = company, board
    world.next_day()
    world.next_day()

    world.set_now("2026-03-02T07:00:00+09:00")
    world.add("lever", "--slug", "hanbit", "--company", "다온물산")
    world.add("greenhouse", "--slug", "maru")
    world.cli("watch", "add", "개발", "--include", "개발자", "--include", "엔지니어")
    world.cli("watch", "add", "원격", "--arrangement", "remote", "--exclude", "인턴")
    world.cli("channel", "add", Webhook(world).url)
    world.collect()
    ids = {name: each["id"] for name, each in world.postings().items()}
    world.cli("alias", "add", "다온물산", "다온커머스")
    world.cli("posting", "link", ids["12"], ids["31"])
    world.cli("posting", "unlink", ids["13"], ids["32"])
    manual = ("--title", "게임 서버 개발자", "--company", "가람게임즈", "--body", "지인 추천")
    world.cli("posting", "add", *manual, "--deadline", "2026-03-31")

    del boards["maru"], company[4]
    company.append(late)  # It takes over from the board's copy, which has the lower id.
    board[5].id = 36
    lever[1].title = "Senior Platform Engineer"
    for _ in range(2):
        world.next_day()
        world.cli("digest", "--send")
    world.cli("archive", "--before", 2026)
    assert world.posting(33)["representative_id"] == ids[job_id(lever[0])]
    return ["digest"]


def track_applications(world):
    rolling = Job(14, "SRE 엔지니어", body="장애에 대응합니다.")
    company = [
        Job(1, "사내 변호사"),
        Job(10, "백엔드 개발자", body="Python으로 결제 서버를 만듭니다.", tags=["Python"]),
        Job(11, "데이터 엔지니어", body="지표를 모읍니다.", deadline=date(2026, 3, 9)),
        Job(12, "영업 개발자", body="고객사를 만납니다."),
        Job(13, "QA 엔지니어", body="출시 전에 검증합니다."),
    ]
    maru = [Job(40, "임베디드 개발자", "마루로보틱스"), Job(41, "기구 설계자", "마루로보틱스")]
    board = [
        replace(company[1], id=30, company="(주)한빛소프트랩"),
        Job(31, "안드로이드 개발자", "누리모빌리티", "부산 해운대구", "Kotlin을 씁니다."),
    ]
    boards = {"hanbit": company[:2], "maru": maru}
    world.serve(GreenhouseSite(boards))
    world.serve(JumpitSite({"1": board}))

    world.set_now("2025-06-02T07:00:00+09:00")
    world.add("greenhouse", "--slug", "hanbit")
    world.collect()
    del boards["hanbit"][0]
    world.next_day()
    world.next_day()

    def morning(day):
        world.set_now(f"2026-03-{day:02}T07:00:00+09:00")
        rolling.deadline = world.now.date() + timedelta(days=30)
        world.collect()
        world.cli("digest", "--send")

    world.set_now("2026-03-01T07:00:00+09:00")
    boards["hanbit"] = [*company[1:], rolling]
    world.add("jumpit", "--category", "1")
    removed = world.add("greenhouse", "--slug", "maru")
    world.cli("watch", "add", "개발", "--include", "개발자", "--include", "엔지니어")
    world.cli("watch", "add", "마루", "--source", removed)
    world.cli("channel", "add", Webhook(world).url)
    morning(1)
    ids = {int(name): each["job_id"] for name, each in world.postings().items()}
    world.cli("job", "apply", ids[10])
    world.cli("job", "note", ids[10], "추천인: 김하나\n연봉은 '협의'")
    world.cli("job", "stage", ids[10], "interview")
    world.cli("job", "next", ids[10], "2026-03-06 14:00", "--what", "1차 면접")
    world.cli("job", "save", ids[11])
    world.cli("job", "hide", ids[12])
    world.cli("job", "apply", ids[40])
    world.cli("job", "note", ids[40], "과제 제출함")
    company[1].body, company[1].version = "Go로 결제 서버를 만듭니다.", 2
    morning(2)
    world.cli("source", "remove", removed, "--yes")
    morning(3)
    boards["hanbit"].remove(company[4])
    morning(4)
    world.cli("archive", "--before", 2026)
    return [
        "job list",
        "job list --stage hidden",
        *(f"job show {ids[n]}" for n in (10, 11, 12, 40)),
    ]


# Each returns the commands whose answers are kept, besides those that every release has.
STORIES = {"0001": live_a_year, "0016": track_applications}


def answers(world, commands):
    commands += ["source list", "postings --status all", "events", "runs"]
    commands += ["watch list", "channel list", "alias list"]
    commands += [f"source show {each['id']}" for each in world.json("source", "list")]
    commands += [f"posting show {each['id']}" for each in world.postings().values()]
    return {command: world.json(*command.split()) for command in commands}


def feed_ids():
    client = TestClient(create_app(Access.configured(DEFAULT_HOST)), "http://localhost")
    return {
        path: sorted(FEED_ID.findall(client.get(path).text))
        for path in ("/feeds/watches/1.atom", "/feeds/deadlines.ics")
    }


def last_replies(server):
    replies = {hit.host + hit.path: hit for hit in server.hits if hit.method == "GET"}
    answered = {url: server.answer(hit) for url, hit in replies.items()}
    return {url: json.loads(each.body) for url, each in answered.items() if each.status == 200}


def main(folder, patch, server):
    revision = schema.known_revisions()[-1]
    assert revision in STORIES, "this is not a release's code"
    patch.setenv("JOBCRAWL_HOME", str(folder))
    patch.setenv("JOBCRAWL_UPSTREAM", server.origin)
    patch.setenv("JOBCRAWL_DELAY_SCALE", "0")
    patch.delenv("JOBCRAWL_DATABASE_URL", raising=False)
    world, postgres = World(server, patch, folder), LocalServer(folder)
    try:
        kept = answers(world, STORIES[revision](world))
        found = {"answers": kept, "feeds": feed_ids(), "replies": last_replies(server)}
        files = {f"{k}.json": json.dumps(v, ensure_ascii=False, indent=1) for k, v in found.items()}
        options = ("--no-owner", "--no-acl", "--rows-per-insert=1000", postgres.start())
        dump = subprocess.check_output([postgres.program("pg_dump"), *options], text=True)
        files["home.sql"] = NOT_PORTABLE.sub("", dump).strip()
        world.cli("db", "backup", DATA / revision / "backup.dump")
    finally:
        postgres.destroy()
    for name, text in files.items():
        (DATA / revision / name).write_text(text.replace(f":{server.server_port}", ":PORT") + "\n")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home, RehearsalServer() as sites:
        main(Path(home), pytest.MonkeyPatch(), sites)
