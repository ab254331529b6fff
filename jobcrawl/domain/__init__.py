"""The framework's rules. They use no framework and no database, and are handed the time."""
