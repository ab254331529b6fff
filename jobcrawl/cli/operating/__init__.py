"""Commands: running jobcrawl."""
