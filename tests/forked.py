"""Imported once by the fork server, so that each forked crawl starts warm."""

import os
from importlib import import_module

from scrapy.cmdline import execute

from jobcrawl import platforms

platforms.every()
for _name in (
    *("jobcrawl.pipelines.staging", "jobcrawl.transport.handler", "jobcrawl.middlewares.robots"),
    *("jobcrawl.pipelines.vocabulary", "scrapy.core.engine", "scrapy.extensions.feedexport"),
    *("scrapy.extensions.telnet", "scrapy.extensions.remote_control", "scrapy.commands.shell"),
):
    import_module(_name)


def scrapy(arguments, environment, log):
    os.environ.clear()
    os.environ.update({"SCRAPY_SETTINGS_MODULE": "jobcrawl.settings", **environment})
    with log.open("w") as output:
        os.dup2(output.fileno(), 1)
        os.dup2(output.fileno(), 2)
    execute(["scrapy", *arguments])
