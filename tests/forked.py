"""Imported once by the fork server, so that each forked crawl starts warm."""

import gc
import os
from importlib import import_module

from scrapy.cmdline import execute
from scrapy.settings import default_settings
from scrapy.utils.misc import load_object, walk_modules_iter

from jobcrawl.registry import platforms

import_module("jobcrawl.settings")  # It must come before the cookie middleware.
platforms.every()
for _package in (
    *("jobcrawl.commands", "jobcrawl.middlewares", "jobcrawl.pipelines", "scrapy.commands"),
    *("scrapy.downloadermiddlewares", "scrapy.spidermiddlewares"),
    *("jobcrawl.transport.handler", "jobcrawl.transport.resolver", "scrapy.core.engine"),
    *("scrapy.pqueues", "scrapy.squeues"),
):
    list(walk_modules_iter(_package))
for _extension in default_settings.EXTENSIONS_BASE:
    load_object(_extension)
gc.freeze()  # Or each child's collector would touch, and so copy, all that memory.


def scrapy(arguments, environment, log):
    os.environ.clear()
    os.environ.update({"SCRAPY_SETTINGS_MODULE": "jobcrawl.settings", **environment})
    with log.open("w") as output:
        os.dup2(output.fileno(), 1)
        os.dup2(output.fileno(), 2)
    execute(["scrapy", *arguments])
