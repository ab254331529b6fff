"""One test's whole world: a database, a home, a clock and a loopback server for every site."""

import io
import json
import multiprocessing
import os
import socket
import subprocess
import sys
from contextlib import redirect_stderr, redirect_stdout
from dataclasses import dataclass
from datetime import datetime, timedelta
from itertools import pairwise
from pathlib import Path

from integrate.__main__ import integrate_all
from jobcrawl import config
from jobcrawl.app import cli
from jobcrawl.store import database
from jobcrawl.store.crawl import queue
from tests import forked, staging

ROOT = Path(__file__).parents[1]
FIRST_MORNING = datetime.fromisoformat("2026-03-02T07:00:00+09:00")

# A crawl needs a process of its own. Forking one that has done its imports saves a second each.
_FORKS = multiprocessing.get_context("forkserver")
_FORKS.set_forkserver_preload(["tests.forked"])


@dataclass
class Outcome:
    status: int
    out: str
    err: str


class World:
    def __init__(self, server, monkeypatch, folder):
        self.server = server
        self.folder = folder
        self.setenv = monkeypatch.setenv
        self.set_now(FIRST_MORNING)
        self.forks_crawls = True

    def without_crawls(self):
        """`collect` then stages the rows in this process, which is several times quicker."""
        self.forks_crawls = False
        return self

    def serve(self, site):
        """Add a site. It is asked before those added earlier."""
        self.server.sites.insert(0, site)
        return site

    def withdraw(self, site):
        self.server.sites.remove(site)

    @property
    def hits(self):
        """The requests that have arrived, robots.txt aside."""
        return [hit for hit in self.server.hits if hit.path != "/robots.txt"]

    def set_now(self, now):
        self.now = datetime.fromisoformat(now) if isinstance(now, str) else now
        self.setenv("JOBCRAWL_NOW", self.now.isoformat())

    def wait(self, **duration):
        self.set_now(self.now + timedelta(**duration))

    def go_offline(self):
        """No site can be connected to: the port is taken, and nothing listens on it."""
        self._dead_end = socket.socket()
        self._dead_end.bind(("127.0.0.1", 0))
        self.setenv("JOBCRAWL_UPSTREAM", f"http://127.0.0.1:{self._dead_end.getsockname()[1]}")

    def go_online(self):
        self._dead_end.close()
        self.setenv("JOBCRAWL_UPSTREAM", self.server.origin)

    def cli(self, *arguments, status=0):
        """Run `jobcrawl ...` in this process. Pass status=None to accept any."""
        out, err, code = io.StringIO(), io.StringIO(), 0
        with redirect_stdout(out), redirect_stderr(err):
            try:
                cli.main([str(each) for each in arguments])
            except SystemExit as stop:
                code = stop.code or 0
        return _checked(Outcome(code, out.getvalue(), err.getvalue()), status)

    def json(self, *arguments):
        return json.loads(self.cli(*arguments, "--json").out)

    def process(self, program, *arguments, status=0):
        """Run an installed command, such as jobcrawl or scrapy, as a user would."""
        done = subprocess.run(
            [Path(sys.executable).parent / program, *map(str, arguments)],
            cwd=ROOT,
            capture_output=True,
            text=True,
            timeout=180,
            check=False,
        )
        return _checked(Outcome(done.returncode, done.stdout, done.stderr), status)

    def crawl(self, *arguments, status=None):
        return self.scrapy("crawl", *arguments, status=status)

    def scrapy(self, *arguments, status=None):
        """`scrapy ...`, forked. Its log and its output are in `err`."""
        log = self.folder / "crawl.log"
        command = (list(map(str, arguments)), dict(os.environ), log)
        child = _FORKS.Process(target=forked.scrapy, args=command)
        child.start()
        child.join(180)
        child.kill()
        return _checked(Outcome(child.exitcode, "", log.read_text()), status)

    def scrape(self, platform, status=0, **arguments):
        """A plain crawl with no database, such as scrape("jumpit", category="1"): its items."""
        feed = self.folder / "items.jsonl"
        named = [part for pair in arguments.items() for part in ("-a", "=".join(pair))]
        self.crawl(platform, *named, "-O", feed, status=status)
        return [json.loads(line) for line in feed.read_text().split("\n") if line]

    def integrate(self):
        with redirect_stdout(io.StringIO()):
            return integrate_all()

    def add(self, *arguments):
        """`source add ...`: the newest source's id."""
        self.cli("source", "add", *arguments)
        return self.json("source", "list")[-1]["id"]

    def collect(self):
        """What `jobcrawl run` does, without its start-up costs. Returns the events it caused."""
        before = len(self.events())
        with database.writing() as db:
            queue.enqueue_day(db, config.now())
            platforms = queue.platforms_with_work(db, config.now())
        for platform in platforms:
            if self.forks_crawls:
                outcome = self.crawl(platform)
                assert "Traceback" not in outcome.err, outcome.err
            else:
                staging.stage(platform, self.server)
        assert self.integrate()
        return self.events()[before:]

    def next_day(self, days=1):
        """Move to the next morning and collect. Returns the events as (type, source_job_id)."""
        self.wait(days=days)
        return told(self.collect())

    def events(self):
        return self.json("events")

    def postings(self, status="all"):
        """By source_job_id."""
        return {each["source_job_id"]: each for each in self.json("postings", "--status", status)}

    def posting(self, source_job_id):
        return self.json("posting", "show", self.postings()[str(source_job_id)]["id"])

    def source(self, source_id=1):
        return self.json("source", "show", source_id)

    def last_run(self):
        """With `stats`: those of its last attempt."""
        run = self.json("runs")[-1]
        return run | {"stats": run["attempt_log"][-1]["stats"] if run["attempt_log"] else {}}


def told(events):
    return sorted((event["type"], event["source_job_id"] or "") for event in events)


def smallest_gap(hits):
    return min(later.at - earlier.at for earlier, later in pairwise(hits))


def _checked(outcome, status):
    assert status is None or outcome.status == status, f"{outcome.out}\n{outcome.err}"
    return outcome
