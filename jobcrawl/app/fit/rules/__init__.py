"""What a profile holds, how one is read from a résumé, and what counts towards a fit."""
