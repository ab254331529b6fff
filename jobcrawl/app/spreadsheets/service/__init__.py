"""Importing applications, and exporting them."""
