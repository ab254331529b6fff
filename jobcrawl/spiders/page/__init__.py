"""Any career page, read by a CSS selector for the links to its postings."""
