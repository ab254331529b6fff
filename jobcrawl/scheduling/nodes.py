"""Handing platforms to scrapyd nodes, through scrapyd's HTTP API."""

import time
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import Any
from urllib.parse import unquote, urlsplit
from uuid import uuid4

import requests

from jobcrawl import config
from jobcrawl.domain.errors import JobcrawlError, SetupError
from jobcrawl.scheduling.processes import crawl_settings

PROJECT = USER = "jobcrawl"
DEFAULT_PORT = 6800

# To connect, and to be answered. A node's first schedule.json waits for `scrapy list`.
_TIMEOUTS = {"GET": (3, 10), "POST": (3, 60)}
_START_UP_SECONDS = 120


class NodeError(JobcrawlError):
    """A node does not answer, or refuses."""


@dataclass(frozen=True)
class Node:
    url: str
    user: str = USER
    password: str = field(default="", repr=False)

    def jobs(self) -> "_Jobs":
        reply = self._call("GET", "listjobs.json")
        jobs = _Jobs(self, load=len(reply["pending"]) + len(reply["running"]))
        starting = [*reply["pending"], *filter(_is_starting, reply["running"])]
        jobs.starting.update(job["spider"] for job in starting if job["project"] == PROJECT)
        jobs.finished.update(job["spider"] for job in reply["finished"])
        return jobs

    def schedule(self, platform: str, settings: Sequence[str]) -> None:
        job = {
            "project": PROJECT,
            "spider": platform,
            "jobid": f"{int(time.time())}-{uuid4().hex[:6]}",
        }
        self._call("POST", "schedule.json", **job, setting=settings)

    def _call(self, method: str, endpoint: str, **form: str | Sequence[str]) -> dict[str, Any]:
        try:
            with requests.Session() as session:
                session.trust_env = False  # The password is not for a proxy.
                session.auth = (self.user.encode(), self.password.encode())  # type: ignore[assignment]
                response = session.request(
                    method,
                    f"{self.url}/{endpoint}",
                    data=form,
                    timeout=_TIMEOUTS[method],
                    allow_redirects=False,
                )
            if response.status_code == 401:
                raise NodeError(f"{self.url} refuses our password; see JOBCRAWL_SCRAPYD_PASSWORD")
            reply: dict[str, Any] = response.json()
            if reply["status"] != "ok":
                reason = str(reply["message"]).strip().rpartition("\n")[2]
                raise NodeError(f"{self.url} refuses {endpoint}: {reason}")
        except (requests.JSONDecodeError, KeyError, TypeError):
            raise NodeError(f"{self.url} does not answer as scrapyd does") from None
        except requests.RequestException as error:
            raise NodeError(f"{self.url} does not answer ({type(error).__name__})") from None
        return reply


@dataclass
class _Jobs:
    node: Node
    load: int
    starting: set[str] = field(default_factory=set)
    finished: Counter[str] = field(default_factory=Counter)


@dataclass
class Dispatched:
    sent: dict[str, Node] = field(default_factory=dict)
    unsent: list[str] = field(default_factory=list)
    complaints: list[str] = field(default_factory=list)


def configured() -> list[Node]:
    """From JOBCRAWL_SCRAPYD_NODES: URLs, separated by commas or spaces."""
    entries = (config.setting("SCRAPYD_NODES") or "").replace(",", " ").split()
    return list(dict.fromkeys(_parse(entry, number) for number, entry in enumerate(entries, 1)))


def dispatch(
    platforms: Sequence[str], nodes: Iterable[Node], *, lists_first: bool = False
) -> Dispatched:
    """One job a platform, on the least busy node that takes it."""
    outcome = Dispatched()
    answering = []
    for node in nodes if platforms else ():
        try:
            answering.append(node.jobs())
        except NodeError as error:
            outcome.complaints.append(str(error))
    for platform in platforms:
        if any(platform in jobs.starting for jobs in answering):
            continue
        # Equals take turns, so a node whose jobs die at once cannot keep a platform to itself.
        for jobs in sorted(answering, key=lambda jobs: (jobs.load, jobs.finished[platform])):
            try:
                jobs.node.schedule(platform, crawl_settings(lists_first=lists_first))
            except NodeError as error:
                outcome.complaints.append(str(error))
            else:
                jobs.load += 1
                outcome.sent[platform] = jobs.node
                break
        else:
            outcome.unsent.append(platform)
    return outcome


def _is_starting(job: dict[str, str]) -> bool:
    """Whether we sent it just now. An older job that holds no lock is stuck."""
    sent_at = job["id"].partition("-")[0]
    return sent_at.isdecimal() and 0 <= time.time() - int(sent_at) < _START_UP_SECONDS


def _parse(entry: str, number: int) -> Node:
    try:
        parts = urlsplit(entry if "://" in entry else f"http://{entry}")
        address = parts.netloc.rpartition("@")[2]
        if parts.port is None and "://" not in entry:
            address += f":{DEFAULT_PORT}"
        if parts.scheme not in ("http", "https") or not parts.hostname or "@" in parts.path:
            raise ValueError(number)
    except ValueError:
        # The entry is not quoted: it may hold a password.
        raise SetupError(
            f"entry {number} of JOBCRAWL_SCRAPYD_NODES is not a URL such as http://crawler-2:6800"
        ) from None
    password = unquote(parts.password or "") or config.setting("SCRAPYD_PASSWORD") or ""
    url = f"{parts.scheme}://{address}{parts.path.rstrip('/')}"
    return Node(url, unquote(parts.username or USER), password)
