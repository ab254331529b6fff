"""Named in SPIDER_MODULES, it makes a crawl by root ask for the sandbox that root cannot have."""

import os

from tests.crawl.transport.spiders import Rendered


class Sandboxed(Rendered):
    name = "sandboxed"

    @classmethod
    def update_settings(cls, settings):
        os.geteuid = lambda: 1000
        super().update_settings(settings)
