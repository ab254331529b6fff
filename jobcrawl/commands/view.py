"""`scrapy view`, under the crawl policy."""

from scrapy.commands import view

from jobcrawl.commands import fetch


class Command(fetch.Command, view.Command):
    pass
