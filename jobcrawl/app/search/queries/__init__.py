"""Searches and watches as SQL."""
