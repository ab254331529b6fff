"""`scrapy shell`, under the crawl policy."""

import argparse

from scrapy.commands import shell
from scrapy.utils.url import guess_scheme

from jobcrawl.registry.by_hand import lend_spider


class Command(shell.Command):
    def run(self, args: list[str], opts: argparse.Namespace) -> None:
        url = guess_scheme(args[0]) if args else None
        lend_spider(self, opts, url)
        super().run(args, opts)
