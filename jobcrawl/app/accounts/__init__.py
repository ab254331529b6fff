"""Who may come in, on whose behalf jobcrawl acts, and what that account sees."""
