"""Reads one file from standard input, and prints its words. Its argument is Tesseract's path."""

import logging
import resource
import sys
from contextlib import suppress

from jobcrawl.crawl.machine_reading import is_document
from jobcrawl.crawl.machine_reading.documents import read_pdf, read_zipped
from jobcrawl.crawl.machine_reading.pictures import read_picture
from jobcrawl.domain.crawl.files import MAX_MEMORY_BYTES, MAX_READING_SECONDS, MAX_TEXT
from jobcrawl.domain.text import clean_line


def read(content: bytes, tesseract: str) -> str:
    if not is_document(content):
        return read_picture(content, tesseract)
    return read_zipped(content) if content.startswith(b"PK") else read_pdf(content, tesseract)


def main() -> None:
    logging.disable()
    # Tesseract inherits these. The second ends both even if the crawl has been killed.
    limits = {resource.RLIMIT_AS: MAX_MEMORY_BYTES, resource.RLIMIT_CPU: MAX_READING_SECONDS}
    for kind, limit in (limits | {resource.RLIMIT_CORE: 0}).items():
        with suppress(ValueError, OSError):  # It is lower already, or macOS will not have it.
            resource.setrlimit(kind, (limit, limit))
    try:
        text = read(sys.stdin.buffer.read(), sys.argv[1])
    except Exception as error:
        sys.exit(f"{type(error).__name__}: {error}")
    lines = filter(None, map(clean_line, text.splitlines()))
    sys.stdout.buffer.write("\n".join(lines)[:MAX_TEXT].encode(errors="replace"))


if __name__ == "__main__":
    main()
