"""What the user has said about duplicates."""
