"""`scrapy shell`, under the crawl policy."""

import argparse

from scrapy.commands import shell
from scrapy.utils.url import guess_scheme

from jobcrawl.commands.by_hand import lend_spider


class Command(shell.Command):
    def run(self, args: list[str], opts: argparse.Namespace) -> None:
        # Scrapy would complete a bare address with http://, which the policy refuses.
        args = [
            each if "://" in each else guess_scheme(each).replace("http:", "https:", 1)
            for each in args
        ]
        lend_spider(self, opts, args[0] if args else None)
        super().run(args, opts)
