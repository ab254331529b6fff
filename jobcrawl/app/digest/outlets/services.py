"""What services.toml lists."""

import tomllib
from importlib.resources import files

_LISTED = tomllib.loads((files(__package__) / "services.toml").read_text("utf-8"))

PUSH_HOSTS: list[str] = _LISTED["push_hosts"]
MOST_CHANNELS: int = _LISTED["members"]["most_channels"]
MOST_TESTS: int = _LISTED["members"]["most_tests_a_day"]
MAIL_PORTS: list[int] = _LISTED["members"]["mail_ports"]
MEMBERS_OPTIONS: dict[str, list[str]] = _LISTED["members"]["options"]
MAIL_SERVERS: dict[str, tuple[str, int]] = {
    name: (host, server["port"])
    for host, server in _LISTED["mail_servers"].items()
    for name in (host, *server["domains"])
}
"""The host and its port, by a mailbox's domain and by the host itself."""
