"""Backups: writing one of a database at any schema, and loading it again."""
