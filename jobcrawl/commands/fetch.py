"""`scrapy fetch`, under the crawl policy."""

import argparse

from scrapy.commands import fetch

from jobcrawl.commands.by_hand import lend_spider


class Command(fetch.Command):
    """Exits with 1 when the request is refused or gets no reply."""

    def run(self, args: list[str], opts: argparse.Namespace) -> None:
        spider = lend_spider(self, opts, args[0] if args else None)
        super().run(args, opts)
        self.exitcode = self.exitcode or int(spider.has_failed)
