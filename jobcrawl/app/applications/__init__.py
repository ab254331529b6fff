"""The user's marks on jobs: stages, notes, next dates and the text that is kept."""
