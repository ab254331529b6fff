"""What a digest is made from, and what is kept of each that was sent."""
