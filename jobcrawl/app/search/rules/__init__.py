"""What a search asks for, and how its words are read."""
