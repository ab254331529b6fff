"""Housekeeping: archives, backups and imports."""
