"""Downloader middlewares that enforce the crawl policy, one concern each."""
