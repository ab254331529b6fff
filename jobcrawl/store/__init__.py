"""PostgreSQL: the schema, its migrations, the repositories and the local server."""
