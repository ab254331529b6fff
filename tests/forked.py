"""Imported once by the fork server, so that each forked crawl starts warm."""

import gc
import os
from datetime import UTC, datetime
from importlib import import_module

from scrapy.cmdline import execute
from scrapy.settings import default_settings
from scrapy.utils.misc import load_object, walk_modules_iter

from jobcrawl import employers
from jobcrawl.crawl import platforms
from jobcrawl.domain.facts import derivation

import_module("jobcrawl.settings")  # It must come before the cookie middleware.
platforms.every()
for _package in (
    *("jobcrawl.commands", "jobcrawl.middlewares", "jobcrawl.pipelines", "scrapy.commands"),
    *("scrapy.downloadermiddlewares", "scrapy.spidermiddlewares"),
    *(
        "jobcrawl.crawl.transport.handler",
        "jobcrawl.crawl.transport.resolver",
        "scrapy.core.engine",
    ),
    *("scrapy.pqueues", "scrapy.squeues"),
):
    list(walk_modules_iter(_package))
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
    os.environ.clear()
    os.environ.update({"SCRAPY_SETTINGS_MODULE": "jobcrawl.settings", **environment})
    with log.open("w") as output:
        os.dup2(output.fileno(), 1)
        os.dup2(output.fileno(), 2)
    execute(["scrapy", *arguments])
