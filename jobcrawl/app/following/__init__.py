"""What to follow: employers, sources and platforms, and how each source stands."""
