"""The web pages, the HTTP API, the feeds and the metrics."""
