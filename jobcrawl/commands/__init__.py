"""Our versions of `scrapy` commands."""
