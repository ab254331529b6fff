"""Commands: jobs and postings."""
