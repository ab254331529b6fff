"""Getting the queue crawled and integrated: here and now, or through scrapyd."""
