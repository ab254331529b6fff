"""What can be asked about sources."""
