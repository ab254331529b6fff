"""The work that the speed benchmark hands out, and the means of timing it."""
