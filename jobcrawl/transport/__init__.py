"""Download handlers: what happens to a request below the middlewares."""
