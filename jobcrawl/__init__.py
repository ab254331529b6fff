"""A job-posting tracker on Scrapy. `jobcrawl.api` is public; every other module is private."""

__version__ = "0.6.0"
