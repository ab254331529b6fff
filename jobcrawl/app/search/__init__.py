"""Searching for jobs, and watches, which are saved searches."""
