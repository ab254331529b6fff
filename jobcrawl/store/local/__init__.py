"""The PostgreSQL server that jobcrawl runs for itself when it is given no other."""

from jobcrawl.store.local.binaries import find_program
from jobcrawl.store.local.server import LocalServer

__all__ = ["LocalServer", "find_program"]
