"""A source, its health and its daily runs."""
