"""What the pages and the API of every feature share."""
