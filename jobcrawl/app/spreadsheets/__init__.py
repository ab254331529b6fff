"""Bringing applications in from a spreadsheet, and taking them out as one."""
