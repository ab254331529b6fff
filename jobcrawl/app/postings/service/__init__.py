"""What can be asked of postings."""
