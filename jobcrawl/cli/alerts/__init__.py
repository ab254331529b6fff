"""Commands: what you are told."""
