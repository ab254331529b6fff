"""What integrate stores: decisions on postings, and the links between them."""
