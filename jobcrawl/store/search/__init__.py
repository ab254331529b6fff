"""The lists and counts that are made with the matcher."""
