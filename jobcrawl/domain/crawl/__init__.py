"""What a crawl may ask for, what it reads, and what that proves."""
