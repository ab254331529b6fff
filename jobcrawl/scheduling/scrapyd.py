"""A scrapyd on this machine, set up to run the installed jobcrawl. It needs no egg."""

import json
import secrets
import socket
from configparser import ConfigParser
from importlib.resources import files
from io import StringIO
from pathlib import Path
from tempfile import NamedTemporaryFile

from jobcrawl import config
from jobcrawl.domain.errors import SetupError
from jobcrawl.scheduling import logs
from jobcrawl.scheduling.nodes import PROJECT, USER, Node
from jobcrawl.scheduling.processes import Child

LOOPBACK = "127.0.0.1"


def start(name: str, address: str, port: int, password: str) -> Child:
    """`name` keeps apart the folders of the nodes that share a home."""
    config.folder("scrapyd")
    folder = config.folder(f"scrapyd/{name}")
    _write_private(folder / "scrapy.cfg", _configuration())
    environment = {
        "SCRAPYD_BIND_ADDRESS": address,
        "SCRAPYD_HTTP_PORT": str(port),
        "SCRAPYD_UNIX_SOCKET_PATH": "",
        "SCRAPYD_USERNAME": USER,
        "SCRAPYD_PASSWORD": password,
    }
    return Child("scrapyd", "scrapyd", "--pidfile=", cwd=folder, environment=environment)


def _configuration() -> str:
    """Every option is spelt out, since scrapyd takes the rest from ~/.scrapyd.conf and /etc."""
    options = ConfigParser()
    options.read_string((files("scrapyd") / "default_scrapyd.conf").read_text())
    options["settings"] = {PROJECT: "jobcrawl.settings"}
    options["scrapyd"].update(
        max_proc="64",  # Crawls mostly wait, and there is one a platform: the cores are no limit.
        poll_interval="0.5",
        logs_dir="../../logs/jobs",
        jobs_to_keep=str(logs.days_kept()),
    )
    options.write(text := StringIO())
    return text.getvalue()


def free_port(address: str, wanted: int = 0) -> int:
    """`wanted` if it can be listened on; with 0, any port that can."""
    try:
        family = socket.AF_INET6 if ":" in address else socket.AF_INET
        with socket.create_server((address, wanted), family=family) as probe:
            port: int = probe.getsockname()[1]
    except OSError as error:
        raise SetupError(f"cannot listen on {address}:{wanted}: {error.strerror}") from None
    return port


class PrivateScrapyd:
    """The node that `up` keeps for itself: on loopback, with a new port and password each start."""

    def __init__(self) -> None:
        self.node: Node | None = None

    def start(self) -> Child:
        port = free_port(LOOPBACK)
        node = self.node = Node(f"http://{LOOPBACK}:{port}", password=secrets.token_urlsafe())
        # For `curl -K`, so that a job can be scheduled by hand with no password on a command line.
        options = {
            "url": f"{node.url}/schedule.json",
            "user": f"{node.user}:{node.password}",
            "data": f"project={PROJECT}",
            "noproxy": "*",
        }
        lines = (f"{name} = {json.dumps(value)}\n" for name, value in options.items())
        _write_private(config.folder("scrapyd") / "schedule.curl", "".join(lines))
        return start("up", LOOPBACK, port, node.password)


def _write_private(path: Path, text: str) -> None:
    """Readable by its owner alone, and never seen half written."""
    try:
        with NamedTemporaryFile("w", dir=path.parent, delete=False) as draft:
            draft.write(text)
        Path(draft.name).replace(path)
    except OSError as error:
        raise SetupError(f"cannot write {path}: {error.strerror}") from error
