"""What marks mean, and reading the dates that people type."""
