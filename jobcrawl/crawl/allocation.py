"""Tuning memory for a process that makes and drops many large things: a crawl, or integrate."""

import atexit
import ctypes
import gc
import platform

# At Python's 700, a parsed reply is searched for cycles many times before it is dropped whole.
_ALLOCATIONS_BETWEEN_COLLECTIONS = 20_000
# glibc would give each large reply's memory back to the kernel, and fault it in again for the next.
_MALLOC_OPTIONS = {"M_TRIM_THRESHOLD": (-1, 128 * 2**20), "M_MMAP_THRESHOLD": (-3, 32 * 2**20)}


def tune() -> None:
    gc.set_threshold(_ALLOCATIONS_BETWEEN_COLLECTIONS)
    atexit.register(gc.freeze)  # A process that is about to end need not search its heap first.
    if platform.libc_ver()[0] == "glibc":
        for option, size in _MALLOC_OPTIONS.values():
            ctypes.CDLL(None).mallopt(option, size)
