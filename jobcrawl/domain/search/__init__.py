"""What a search or a watch asks for, and how its words are read."""
