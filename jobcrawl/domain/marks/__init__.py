"""What the user has done about a job: its stage, notes and next date, and the text that is kept."""
