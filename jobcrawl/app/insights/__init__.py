"""What the history says about hiring, counted so that it does not mislead."""
