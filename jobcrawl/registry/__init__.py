"""The platforms that are installed, and which of them a URL belongs to."""
