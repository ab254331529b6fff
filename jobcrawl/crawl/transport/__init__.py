"""What happens to a request below the middlewares."""
