"""Commands: what to follow."""
