"""Reading the words in a picture or an attachment.

Each file gets a process of its own, which can be held to limits of memory and time, and killed.
"""

import asyncio
import os
import shutil
import signal
import subprocess
import sys
from contextlib import suppress
from functools import cache

from jobcrawl import config
from jobcrawl.domain.crawl.files import MAX_READING_SECONDS


class Illegible(Exception):
    """The file is broken, of another kind or over a limit. Another try would fare no better."""


def find_tesseract() -> str | None:
    """Its path, if it is installed and knows Korean."""
    path = shutil.which(config.setting("TESSERACT") or "tesseract")
    return path if path and _knows_korean(path) else None


@cache
def _knows_korean(path: str) -> bool:
    try:
        listed = subprocess.run([path, "--list-langs"], capture_output=True, timeout=10, check=True)
    except (OSError, subprocess.SubprocessError):
        return False
    return {b"kor", b"eng"} <= set(listed.stdout.split())


def is_document(content: bytes) -> bool:
    """By its first bytes: the name and type that a file comes with are often wrong."""
    return content.startswith(b"PK") or b"%PDF-" in content[:1024]


async def read_file(content: bytes, *, with_pictures: bool = True) -> str:
    tesseract = find_tesseract() if with_pictures else None
    reader = await asyncio.create_subprocess_exec(
        *(
            sys.executable,
            "-P",
            "-m",
            __name__,
            tesseract or "",
        ),
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        env=os.environ | {"OMP_THREAD_LIMIT": "1"},  # Tesseract's threads only slow it down.
        process_group=0,
    )
    try:
        text, trouble = await asyncio.wait_for(reader.communicate(content), MAX_READING_SECONDS)
    except TimeoutError:
        raise Illegible(f"it takes over {MAX_READING_SECONDS} seconds to read") from None
    finally:
        if reader.returncode is None:
            with suppress(ProcessLookupError):
                os.killpg(reader.pid, signal.SIGKILL)
            await reader.wait()
    if reader.returncode:
        raise Illegible(trouble.decode(errors="replace").strip()[-200:] or "its reader was killed")
    return text.decode()
