"""What makes a crawl and integrate quicker, and changes no result."""
