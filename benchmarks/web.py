"""How long does a page take among 100,000 postings? Exits with 1 when a target is missed."""

import argparse
import subprocess
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from statistics import median
from time import perf_counter, sleep
from typing import NamedTuple

import httpx

from benchmarks import stage
from benchmarks.load import year
from benchmarks.load.boards import Boards
from benchmarks.load.days import FIRST, FIRST_MORNING, check
from jobcrawl.app.applications import service as applications
from jobcrawl.app.applications.rules.marks import Stage
from jobcrawl.store import database, locks

_TARGET_MS = 100
_FIT_TARGET_MS = 300
_RARE_WORD_TARGET_MS = 1_000
_FIGURES_TARGET_MS = 300
_WATCH_TARGET_SECONDS = 3
_LONGEST_WAIT_MS = 1_000
_REQUESTS = 9
_WATCH = ("--include", "트래픽", "--exclude", "인턴", "--place", "서울")
_PROFILE = (
    *("--role", "backend", "--career", "5", "--education", "bachelor", "--place", "서울, 판교"),
    *("--skill", "Java, Kotlin, Spring Boot, JPA, MySQL, Redis, Kafka, AWS, Docker, Git, SQL"),
    *("--word", "결제, 물류"),
)
_MARKS = 30


class _Page(NamedTuple):
    name: str
    path: str
    finds: bool = True
    has_target: bool = True
    sign: str = 'href="/postings/'


_PAGES = (
    _Page("The list", "/postings"),
    _Page("A common Korean word", "/postings?q=개발자"),
    _Page("One company's name", "/postings?q=board0000"),
    _Page("A Korean word that nothing has", "/postings?q=없는말", finds=False),
    _Page("An English word that nothing has", "/postings?q=cobol", finds=False),
    _Page("Company and place filters", "/postings?company=board0000&place=서울"),
    _Page("A common English word", "/postings?q=engineer"),
    _Page("A role, a place and a word left out", "/postings?q=backend+Seoul+-intern&career=3"),
    _Page("Filters, by nearest deadline", "/postings?role=backend&place=서울&sort=deadline&page=2"),
    _Page("The counts of the whole list", "/postings?counts=true", has_target=False),
    _Page("A common word, in descriptions too", "/postings?q=트래픽&descriptions=true"),
)
_RARE_WORDS = tuple(
    _Page(f"{name} that nothing has, in descriptions too", f"/postings?{query}", finds=False)
    for name, query in (
        ("A Korean word", "q=없는말&descriptions=true"),
        ("An English word", "q=zymurgy&descriptions=true"),
    )
)
_BY_FIT = (_Page("The whole list, by fit", "/postings?sort=fit", sign="meta toned info fit"),)
_FIGURES = tuple(
    _Page(name, f"/insights{path}", sign=sign)
    for name, path, sign in (
        ("Insights: companies", "", "figure=closed"),
        ("Insights: roles and pay", "/roles", "role=backend"),
        ("Insights: skills", "/skills", "skill="),
        ("Insights: skills in a search", "/skills?q=개발자", "skill="),
        ("A company", "/company?name=board0000", 'data-chart="weeks"'),
        ("The jobs behind a figure", "/jobs?company=board0000&figure=closed", 'href="/postings/'),
    )
)


def _collect(home: Path, board_count: int, postings: int) -> None:
    boards = Boards(home / "site", board_count, postings)
    boards.write_day(FIRST)
    with boards.served() as origin:
        stage.rehearse(origin, FIRST_MORNING)
        stage.add_sources([("greenhouse", {"slug": slug}) for slug in boards.slugs])
        subprocess.run([stage.JOBCRAWL, "run"], check=True, stdout=subprocess.DEVNULL)
    stage.settle_database()


@contextmanager
def served() -> Iterator[httpx.Client]:
    command = [stage.JOBCRAWL, "serve", "--port", "0"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            origin = server.stdout.readline().split()[-1]
            with httpx.Client(base_url=origin, timeout=120) as client:
                client.get(server.stdout.readline().split()[-1])  # The sign-in link.
                yield client
        finally:
            server.terminate()


def _milliseconds(client: httpx.Client, page: _Page) -> float:
    began = perf_counter()
    text = client.get(page.path).raise_for_status().text
    elapsed = perf_counter() - began
    check(page.name, page.sign in text, page.finds)
    return elapsed * 1000


def _time_pages(pages: Iterable[_Page], target_ms: int) -> bool:
    """Whether any of them missed the target."""
    missed = False
    print("| First page of | Median, ms | Slowest, ms |\n|---|---:|---:|")
    with served() as client:
        for page in pages:
            requests = _REQUESTS if page.has_target else 1
            times = [_milliseconds(client, page) for _ in range(requests)]
            print(f"| {page.name} | {median(times):,.0f} | {max(times):,.0f} |", flush=True)
            missed |= page.has_target and median(times) >= target_ms
    return missed


def _become_a_job_seeker() -> None:
    """With a profile, and some jobs saved and hidden, since those count towards the order too."""
    command = [stage.JOBCRAWL, "profile", "set", *_PROFILE]
    subprocess.run(command, check=True, stdout=subprocess.DEVNULL)
    with database.writing() as db:
        for number in range(1, _MARKS + 1):
            applications.set_stage(db, number * 7, Stage.SAVED if number % 3 else Stage.HIDDEN)


def _save_a_watch(name: str) -> tuple[float, float]:
    """The seconds that it takes, and a crawl's longest wait meanwhile, in milliseconds."""
    waits, began = [0.0], perf_counter()
    command = [stage.JOBCRAWL, "watch", "add", name, *_WATCH]
    with subprocess.Popen(command, stdout=subprocess.DEVNULL) as saving, database.connect() as db:
        while saving.poll() is None:
            asked = perf_counter()
            with db.begin():
                locks.become_writer(db)  # As a crawl does, to begin or finish an attempt.
                waits.append(perf_counter() - asked)
            sleep(0.05)
    check("Saving a watch", saving.returncode, 0)
    return perf_counter() - began, max(waits) * 1000


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.web", description=__doc__)
    parser.add_argument("--boards", type=stage.positive, default=100)
    parser.add_argument("--postings", type=stage.positive, default=1_000, help="on each board")
    options = parser.parse_args()
    with stage.scratch_home() as home:
        _collect(home, options.boards, options.postings)
        missed = _time_pages(_PAGES, _TARGET_MS)
        missed |= _time_pages(_RARE_WORDS, _RARE_WORD_TARGET_MS)
        _become_a_job_seeker()
        missed |= _time_pages(_BY_FIT, _FIT_TARGET_MS)
        print("\nWith a year of history:\n")
        year.invent()
        missed |= _time_pages(_FIGURES, _FIGURES_TARGET_MS)
        missed |= _time_pages(_RARE_WORDS, _RARE_WORD_TARGET_MS)
        times, waits = zip(*(_save_a_watch(f"watch {each}") for each in range(3)), strict=True)
        seconds, wait = median(times), max(waits)
        print(f"\nSaving a watch took {seconds:.1f} s, and a crawl waited {wait:,.0f} ms at most.")
        missed |= seconds >= _WATCH_TARGET_SECONDS or wait >= _LONGEST_WAIT_MS
    sys.exit(missed)


if __name__ == "__main__":
    main()
