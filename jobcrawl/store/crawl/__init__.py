"""What a crawl stores: the queue, its attempts and the staged rows."""
