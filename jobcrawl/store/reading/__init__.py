"""Queries for what people are shown. Nothing here writes."""
