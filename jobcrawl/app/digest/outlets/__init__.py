"""Where a digest can go, and where a member's may not."""
