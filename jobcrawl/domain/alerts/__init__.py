"""What is news to the user, and when it is sent."""
