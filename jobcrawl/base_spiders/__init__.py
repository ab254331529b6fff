"""The classes that a platform's spider extends. `jobcrawl.api` exports them."""
