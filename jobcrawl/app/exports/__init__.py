"""Jobs for other programs: files, calendars and Atom feeds."""
