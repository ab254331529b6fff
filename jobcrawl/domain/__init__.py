"""Every rule about postings, sources and policy. Standard library only; is handed the time."""
