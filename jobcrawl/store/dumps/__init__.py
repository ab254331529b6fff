"""Backup files: writing one of a database at any schema, and reading what one holds."""
