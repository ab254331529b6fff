"""Queries behind the figures."""
