"""Telling a full disk from other failures."""

import re
import shutil
from pathlib import Path

# The kernel has the same words for running out of semaphores or shared memory.
_NO_SPACE = re.compile(
    r"^(?!.*(semaphore|shared memory)).*(No space left on device|[Qq]uota exceeded)", re.MULTILINE
)
# PostgreSQL needs this much at once for its journal, and gives it back when that fails.
_LEAST_FREE_BYTES = 16 * 2**20

FULL = "the disk is full: free some space, and try again"


def explain(reason: str, folder: Path | None = None) -> str:
    """`reason`, or that the disk is full.

    Give the `folder` of a program that may have had no room to write down its reason.
    """
    if is_blamed_in(reason):
        return FULL
    return f"{FULL} ({reason})" if folder and is_full(folder) else reason


def reason_of(error: OSError) -> str:
    return explain(error.strerror or str(error))


def is_blamed_in(output: str) -> bool:
    return bool(_NO_SPACE.search(output))


def is_full(folder: Path) -> bool:
    try:
        return shutil.disk_usage(folder).free < _LEAST_FREE_BYTES
    except OSError:
        return False
