"""What do 200 members cost among 100,000 postings? Exits with 1 when a target is missed."""

import argparse
import subprocess
import sys
from concurrent.futures import Future, ThreadPoolExecutor
from datetime import timedelta
from random import Random
from statistics import median
from time import perf_counter, sleep

from benchmarks import stage
from benchmarks.load.boards import Boards
from benchmarks.load.days import FIRST, FIRST_MORNING, check
from benchmarks.web import served
from jobcrawl import config
from jobcrawl.app import acting
from jobcrawl.app.accounts import service as accounts
from jobcrawl.app.digest.service import delivery
from jobcrawl.app.members import service as members
from jobcrawl.app.search.service import watching
from jobcrawl.store import database, locks

_DIGESTS_SECONDS, _LIST_MS, _LONGEST_WAIT_MS = 60, 100, 1_000
_LISTS_TIMED = 20
_ROLES = ("backend", "frontend", "devops", "mobile", "디자인", "마케팅", "기획")
_PLACES = ("서울", "경기", "부산", "판교", "강남")
_WORDS = ("백엔드", "프론트엔드", "데이터", "안드로이드", "QA", "결제", "Kotlin")


def watches_of(random: Random, slugs: list[str]) -> list[dict[str, object]]:
    """Two by role and place, one by word, one by company and years, and one in descriptions."""
    return [
        {"roles": [random.choice(_ROLES)], "places": [random.choice(_PLACES)]},
        {"roles": [random.choice(_ROLES)], "places": [random.choice(_PLACES)], "career": 3},
        {"include": [random.choice(_WORDS)], "exclude": ["인턴"], "descriptions": False},
        {"companies": [random.choice(slugs)], "career": random.randrange(10)},
        {"include": ["트래픽"], "roles": [random.choice(_ROLES)], "places": ["부산"]},
    ]


def invite(number: int, slugs: list[str], origin: str) -> int:
    with database.writing() as db:
        member, _ = members.invite(db, f"member{number}", origin)
    with acting.acting_as(member.id):
        stage.add_sources([("greenhouse", {"slug": slug}) for slug in slugs])
        for name, criteria in enumerate(watches_of(Random(number), slugs)):
            watching.save(criteria, str(name), as_typed=True)
        with database.writing() as db:
            delivery.add_channel(db, f"{origin.replace('http', 'json')}/{number}")
    return member.id


def collect(boards: Boards, origin: str, day: int) -> tuple[int, float]:
    """The requests for lists, and the seconds that the day's run took."""
    boards.write_day(day)
    stage.rehearse(origin, FIRST_MORNING + timedelta(days=day))
    before, began = boards.lists_sent, perf_counter()
    subprocess.run([stage.JOBCRAWL, "run"], check=True, stdout=subprocess.DEVNULL)
    return boards.lists_sent - before, perf_counter() - began


def compose_all(account_ids: list[int]) -> int:
    """The number of jobs in all their digests."""
    jobs = 0
    for account_id in account_ids:
        with acting.acting_as(account_id), database.connect() as db:
            with db.begin():
                [channel] = delivery.every_channel(db)
            digest = delivery.compose(db, channel, config.now()).digest
        jobs += len(digest.new) + len(digest.changed)
    return jobs


def longest_wait(work: Future) -> float:
    """A crawl's, in milliseconds, while that goes on."""
    waits = [0.0]
    with database.connect() as db:
        while not work.done():
            asked = perf_counter()
            with db.begin():
                locks.become_writer(db)
                waits.append(perf_counter() - asked)
            sleep(0.2)
    return max(waits) * 1000


def list_milliseconds(account_ids: list[int]) -> float:
    times = []
    with served() as client:
        for account_id in account_ids[:_LISTS_TIMED]:
            with database.writing() as db, acting.acting_as(account_id):
                token = members.new_token(db, accounts.mine(db))
            for _ in range(3):
                began = perf_counter()
                reply = client.get("/postings", headers={"Authorization": f"Bearer {token}"})
                times.append((perf_counter() - began) * 1000)
                check("A member's list", 'href="/postings/' in reply.text, True)
    return median(times)


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.members", description=__doc__)
    parser.add_argument("--members", type=stage.positive, default=200)
    parser.add_argument("--boards", type=stage.positive, default=100)
    parser.add_argument("--postings", type=stage.positive, default=1_000, help="on each board")
    parser.add_argument("--follows", type=stage.positive, default=10, help="boards a member")
    options = parser.parse_args()
    with stage.scratch_home() as home:
        boards = Boards(home / "site", options.boards, options.postings)
        with boards.served() as origin:
            stage.rehearse(origin, FIRST_MORNING)
            stage.add_sources([("greenhouse", {"slug": slug}) for slug in boards.slugs])
            alone, _ = collect(boards, origin, FIRST)
            stage.settle_database()
            account_ids = [
                invite(number, Random(number).sample(boards.slugs, options.follows), origin)
                for number in range(options.members)
            ]
            stage.settle_database()
            together, run_seconds = collect(boards, origin, FIRST + 1)
        stage.settle_database()
        began = perf_counter()
        with ThreadPoolExecutor(1) as pool:
            wait = longest_wait(composing := pool.submit(compose_all, account_ids))
        seconds, jobs = perf_counter() - began, composing.result()
        check("The digests have news", jobs > 0, True)
        milliseconds = list_milliseconds(account_ids)
    print(f"Requests for lists: {alone} for one account, {together} for all.")
    print(f"The second day's run, with every member's watches: {run_seconds:.0f} s.")
    print(f"Digests: {seconds:.1f} s for {jobs:,} jobs; a crawl waited {wait:,.0f} ms at most.")
    print(f"A member's list: {milliseconds:,.0f} ms.")
    is_slow = seconds >= _DIGESTS_SECONDS or wait >= _LONGEST_WAIT_MS or milliseconds >= _LIST_MS
    sys.exit(is_slow or together != alone)


if __name__ == "__main__":
    main()
