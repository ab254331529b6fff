"""The declared schema. A test holds the migrations to it."""
