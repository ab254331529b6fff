"""Measurements of what jobcrawl claims. Run from a checkout: `python -m benchmarks.NAME`."""
