"""The user's profile, and how well each job fits it."""
