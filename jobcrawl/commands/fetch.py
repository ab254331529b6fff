"""`scrapy fetch`, under the crawl policy."""

import argparse

from scrapy.commands import fetch
from scrapy.http import Response

from jobcrawl.crawl.by_hand import lend_spider


class Command(fetch.Command):
    """Exits with 1 when the request is refused or gets no reply."""

    def run(self, args: list[str], opts: argparse.Namespace) -> None:
        lend_spider(self, opts, args[0] if args else None)
        self.exitcode = 1
        super().run(args, opts)

    def _print_response(self, response: Response, opts: argparse.Namespace) -> None:
        self.exitcode = 0
        super()._print_response(response, opts)
