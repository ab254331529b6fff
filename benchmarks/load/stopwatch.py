"""Timing a whole command, and watching the memory of each of its processes. Linux only."""

import os
import re
import subprocess
import tempfile
import threading
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from time import perf_counter

_SAMPLE_SECONDS = 0.1


@dataclass(frozen=True)
class Timing:
    seconds: float
    peaks: dict[str, float]
    """The most resident memory, in MB, by the name of the process."""
    output: str


def timed(command: Sequence[str | Path], environment: Mapping[str, str] | None = None) -> Timing:
    os.sync()  # What was written beforehand must not be flushed on this command's time.
    peaks: dict[str, float] = {}
    ended = threading.Event()
    with tempfile.TemporaryFile("w+") as log:
        began = perf_counter()
        with subprocess.Popen(command, env=environment, stdout=log, stderr=log) as process:
            watcher = threading.Thread(target=_watch, args=(process.pid, peaks, ended))
            watcher.start()
            try:
                process.wait()
                seconds = perf_counter() - began
            finally:
                process.terminate()
                ended.set()
                watcher.join()
        log.seek(0)
        output = log.read()
    if process.returncode:
        raise SystemExit(f"{command[0]} exited with {process.returncode}:\n{output}")
    return Timing(seconds, peaks, output)


def _watch(root: int, peaks: dict[str, float], ended: threading.Event) -> None:
    """The kernel keeps each high-water mark, so only growth in the last instant is missed."""
    family, strangers = {root}, set()
    while not ended.wait(_SAMPLE_SECONDS):
        running = {int(path.name) for path in Path("/proc").glob("[0-9]*")}
        strangers &= running
        for pid in sorted(running - strangers):
            with suppress(OSError, KeyError):  # It has just ended.
                text = Path(f"/proc/{pid}/status").read_text()
                status = dict(re.findall(r"(PPid|VmHWM):\s+(\d+)", text))
                if pid not in family and int(status["PPid"]) not in family:
                    strangers.add(pid)
                    continue
                family.add(pid)
                name = "main" if pid == root else _name(pid)
                peaks[name] = max(peaks.get(name, 0), int(status["VmHWM"]) * 1024 / 1e6)


def _name(pid: int) -> str:
    words = Path(f"/proc/{pid}/cmdline").read_text().split("\0")
    return words[words.index("-m") + 1] if "-m" in words else "worker"
