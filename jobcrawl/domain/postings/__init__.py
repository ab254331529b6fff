"""The life of a posting, and what a new listing means for it."""
