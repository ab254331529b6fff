"""Item pipelines, from a row as read to a row as staged."""
