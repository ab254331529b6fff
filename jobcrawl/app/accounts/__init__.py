"""Who may come in: the owner, the token, sessions and the feeds' keys."""
