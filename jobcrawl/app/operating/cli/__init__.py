"""The commands that run jobcrawl."""
