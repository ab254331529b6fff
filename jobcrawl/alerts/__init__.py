"""The digest, and its delivery to channels."""
