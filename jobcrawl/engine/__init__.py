"""One attempt at one source: paging, details and coverage. A spider's author need not read it."""
