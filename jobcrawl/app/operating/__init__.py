"""Running jobcrawl: the daily round, its status, backups and the archive."""
