"""Files on this machine: those that users save, and those that jobcrawl writes."""
