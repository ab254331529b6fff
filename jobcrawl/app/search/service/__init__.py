"""Searching for jobs, managing watches, and keeping both up to date with the postings."""
