"""When two spellings name one company, or one job."""
