"""The commands that say what to follow."""
