"""Lists of sources as files: reading those that people keep, and writing one that reads back."""
