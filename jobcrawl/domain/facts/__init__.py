"""Reading one value out of a posting's text: its deadline, place, role, pay."""
