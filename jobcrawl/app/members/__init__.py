"""The owner's inviting and managing of members, and what each can do with their own account."""
