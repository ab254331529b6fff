"""Greenhouse boards that can be told to misbehave."""

from jobcrawl.demo.server import Reply
from jobcrawl.demo.sites import GreenhouseSite, Job

DOWN = Reply("Bad Request", 400)  # Fails an attempt with one request: Scrapy retries a 500.


def jobs(count, first=1):
    return [Job(number, f"개발자 {number}") for number in range(first, first + count)]


class Boards:
    """`trouble` holds a slug's reply, or a function of the request that may give one."""

    def __init__(self, world):
        self._world = world
        self.site = world.serve(GreenhouseSite({}))
        self.trouble = {}
        world.serve(self._misbehave)

    def add(self, *slugs, count=2):
        for slug in slugs:
            self.site.boards[slug] = jobs(count, first=1000 * len(self.site.boards) + 1)
            self._world.cli("source", "add", "greenhouse", "--slug", slug)

    def asked(self):
        """The slugs whose lists were requested since the last call, in order."""
        slugs = [slug for hit in self._world.hits if (slug := _slug(hit))]
        self._world.server.hits.clear()
        return slugs

    def _misbehave(self, hit):
        trouble = self.trouble.get(_slug(hit))
        return trouble(hit) if callable(trouble) else trouble


def _slug(hit):
    return hit.path.split("/")[3] if hit.path.endswith("/jobs") else None
