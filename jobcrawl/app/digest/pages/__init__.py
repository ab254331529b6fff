"""Today, and the settings of the digest."""
