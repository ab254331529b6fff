"""Imported once by the fork server, so that each forked crawl starts warm."""

import gc
import multiprocessing
import os
from contextlib import suppress
from datetime import UTC, datetime
from functools import cache
from importlib import import_module
from importlib.metadata import entry_points

import pytest
from scrapy import cmdline
from scrapy.settings import default_settings
from scrapy.utils import log as scrapy_log
from scrapy.utils.misc import load_object, walk_modules_iter

from jobcrawl import employers, platforms
from jobcrawl.crawl import list_cache
from jobcrawl.domain.facts import derivation

# Looking through the installed packages takes a fifth of a crawl, and gives the same each time.
_entry_points = cache(entry_points)
for _group in ("scrapy.commands", platforms.GROUP):
    _entry_points(group=_group)
_versions = scrapy_log.get_versions(default_settings.LOG_VERSIONS)
import_module("jobcrawl.settings")  # It must come before the cookie middleware.
list_cache.recipe_of(platforms.every()[0])
for _package in (
    *("jobcrawl.commands", "jobcrawl.middlewares", "jobcrawl.pipelines", "scrapy.commands"),
    *("scrapy.downloadermiddlewares", "scrapy.spidermiddlewares"),
    *("jobcrawl.crawl.transport.handler", "jobcrawl.extensions", "scrapy.core.engine"),
    *("scrapy.pqueues", "scrapy.squeues", "scrapy.dupefilters", "scrapy.exporters"),
    *("jobcrawl.crawl.transport.cassette", "extruct.jsonld"),
):
    list(walk_modules_iter(_package))
with suppress(ImportError):  # The browser is an extra.
    import_module("jobcrawl.crawl.transport.browser")
for _extension in default_settings.EXTENSIONS_BASE:
    load_object(_extension)
# The word lists compile their patterns at first use, which costs more than a whole test crawl.
_BODY = "자격요건\nJava 경력 3년 이상\n연봉 5,000만원\n마감: 2026.04.30\nRequirements\nGo"
for _title in ("백엔드 개발자 (신입)", "Senior QA Engineer"):
    derivation.derive(
        derivation.Observed(_title, "서울", tags=["Java"], body_text=_BODY), datetime.now(UTC)
    )
employers.shipped()
gc.freeze()  # Or each child's collector would touch, and so copy, all that memory.


def scrapy(arguments, environment, log):
    platforms.entry_points = cmdline.entry_points = _entry_points
    scrapy_log.get_versions = lambda software: _versions
    os.environ.clear()
    os.environ.update({"SCRAPY_SETTINGS_MODULE": "jobcrawl.settings", **environment})
    with log.open("w") as output:
        os.dup2(output.fileno(), 1)
        os.dup2(output.fileno(), 2)
    cmdline.execute(["scrapy", *arguments])


class _Started:
    def __init__(self, log, arguments):
        log.touch()
        self._log = log
        command = (["crawl", *arguments], dict(os.environ), log)
        self.process = multiprocessing.get_context("forkserver").Process(
            target=scrapy, args=command
        )
        self.process.start()

    @property
    def log(self):
        return self._log.read_text()

    def wait(self):
        self.process.join(90)
        assert self.process.exitcode is not None
        return self.process.exitcode

    def kill(self):
        self.process.kill()
        self.wait()


@pytest.fixture(name="start_crawl")
def start_crawl_fixture(plain_world):
    """Forks a `scrapy crawl` in the background. One that outlasts the test is killed."""
    started = []

    def start(*arguments):
        started.append(_Started(plain_world.folder / f"crawl-{len(started)}.log", arguments))
        return started[-1]

    yield start
    for each in started:
        each.kill()
