"""Decides what the staged runs mean. A separate process, with no network and no Scrapy."""
