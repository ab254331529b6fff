"""What is news to a reader, and when it is sent."""
