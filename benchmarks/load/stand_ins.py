"""The tests' invented sites, standing in for whichever sources are registered.

Each of those sites knows one employer. So every source gets a site of its own, and a request goes
to the site of the source that is being read on that host, reworded as if for that one employer.
"""

from dataclasses import replace
from importlib import import_module
from inspect import signature
from threading import Lock
from urllib.parse import quote, urlsplit

from sqlalchemy import select

from jobcrawl import config, platforms
from jobcrawl.demo.server import Hit, Reply, Site
from jobcrawl.demo.sites import Job
from jobcrawl.domain.crawl.descriptors import CompanyBound
from jobcrawl.domain.crawl.whitelist import Whitelist
from jobcrawl.domain.sources.runs import RunState
from jobcrawl.domain.sources.source import JobSource
from jobcrawl.store import database
from jobcrawl.store.tables.runs import runs

_BEING_READ = select(runs.c.source_id).where(runs.c.state == RunState.RUNNING)


class StandIn:
    def __init__(self, source: JobSource) -> None:
        self.source = source
        self.policy = platforms.get(source.platform).capabilities.policy
        self._descriptor = source.descriptor(config.today())
        self._is_board = isinstance(self._descriptor, CompanyBound)
        self.hosts = Whitelist.of(self.policy, self._descriptor, source.extra_hosts).hosts
        self._module = import_module(f"tests.sites.{source.platform}")
        self._wording = self._as_invented() if self._is_board else {}
        self._site: Site = lambda hit: None
        self._host: str | None = None

    def jobs(self, numbers: range) -> list[Job]:
        company = self.source.label if self._is_board else self._descriptor.employer
        ids = (self.source.id * 10_000 + number for number in numbers)
        job = Job(0, "", company or "한빛", version=2)  # A site that lists only edits lists these.
        return [replace(job, id=each, title=f"개발자 {each}", body=f"본문 {each}") for each in ids]

    def shares_list_with(self, other: "StandIn") -> bool:
        return other is self or (self.source.names_affiliates and other.hosts == self.hosts)

    def show(self, jobs: list[Job]) -> None:
        takes_host = self._is_board and "host" in signature(self._module.site).parameters
        own = {"host": urlsplit(self._descriptor.base_url).netloc} if takes_host else {}
        self._site = self._module.site(jobs, **own)
        # A group may have a host for each affiliate, where its invented site has one for all.
        of_group = own.get("host") if self.source.names_affiliates else None
        self._host = getattr(self._site, "host", of_group)

    def answer(self, hit: Hit) -> Reply | None:
        target = hit.target
        for real, invented in self._wording.items():
            target = target.replace(real, invented)
        return self._site(replace(hit, target=target, host=self._host or hit.host))

    def _as_invented(self) -> dict[str, str]:
        slug = self._descriptor.slug
        if company_id := getattr(self._module, "COMPANY_ID", None):
            return {slug.rpartition("/")[2]: company_id}
        invented = platforms.get(self.source.platform).source_named(**self._module.SOURCE).slug
        return {f"{mark}{quote(slug)}": f"{mark}{quote(invented)}" for mark in "/="}


class StandIns:
    """A site for a RehearsalServer. `asked` holds each request with the source that sent it."""

    def __init__(self, sources: list[JobSource]) -> None:
        self.each = {source.id: StandIn(source) for source in sources}
        self.asked: list[tuple[StandIn, Hit]] = []
        self._db = database.connect().execution_options(isolation_level="AUTOCOMMIT")
        self._turn = Lock()

    def __call__(self, hit: Hit) -> Reply | None:
        with self._turn:
            being_read = [self.each[source_id] for source_id in self._db.scalars(_BEING_READ)]
        [stand_in] = [each for each in being_read if hit.host in each.hosts]
        self.asked.append((stand_in, hit))
        return stand_in.answer(hit)

    def show(self, numbers: range) -> None:
        """Give every source the postings with these numbers."""
        for each in self.each.values():
            kin = filter(each.shares_list_with, self.each.values())
            each.show([job for other in kin for job in other.jobs(numbers)])

    def close(self) -> None:
        self._db.close()
