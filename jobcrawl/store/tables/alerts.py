"""Watches, channels and what each channel has been told."""
