"""Reading one value of a posting: its deadline, place, career, pay."""
