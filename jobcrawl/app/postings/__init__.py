"""Postings one by one: listing them, adding one by hand, and settling duplicates."""
