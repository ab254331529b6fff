"""What a user can ask for. The command line and the web both call these."""
