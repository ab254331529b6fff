"""Sending a member's message from a process of its own, with limits on its memory and time.

The member chooses the server, whose reply may be endless, and Apprise reads every reply whole.
"""

import json
import resource
import subprocess
import sys
from contextlib import suppress

from jobcrawl.app import acting
from jobcrawl.app.digest.outlets import connections, failures
from jobcrawl.app.digest.outlets.failures import DeliveryError
from jobcrawl.app.digest.queries.channels import Message
from jobcrawl.app.digest.sender import MaybeTooLarge, Sender
from jobcrawl.domain.errors import Cause

_MOST_SECONDS = 30
_MOST_BYTES = 512 * 2**20


def sender_for(url: str) -> Sender:
    sender = Sender(url)
    is_trusted = acting.is_owner() or connections.is_rehearsal(*sender.server)
    return sender if is_trusted else ApartSender(url)


class ApartSender(Sender):
    def __init__(self, url: str) -> None:
        super().__init__(url)
        self._url = url

    def send(self, message: Message) -> None:
        try:
            done = subprocess.run(
                [sys.executable, "-P", "-m", __name__],
                input=json.dumps([self._url, message]).encode(),  # The URL is a secret.
                capture_output=True,
                timeout=_MOST_SECONDS,
                check=True,
            )
        except subprocess.SubprocessError:
            raise failures.not_connected() from None
        if done.stdout:
            may_be_too_large, code, values = json.loads(done.stdout)
            raise (MaybeTooLarge if may_be_too_large else DeliveryError)(Cause(code, **values))


def main() -> None:
    """Prints nothing, or why the message was not accepted."""
    url, message = json.load(sys.stdin)
    with suppress(ValueError, OSError):  # It is lower already, or macOS will not have it.
        resource.setrlimit(resource.RLIMIT_DATA, (_MOST_BYTES, _MOST_BYTES))
    try:
        with acting.acting_as(acting.NOBODY):  # Who has a member's limits.
            Sender(url).send(Message(*message))
    except DeliveryError as error:
        cause = error.cause
        print(json.dumps([isinstance(error, MaybeTooLarge), cause.code, cause.values]))


if __name__ == "__main__":
    main()
