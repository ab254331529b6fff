"""Why a message did not arrive, in words of our own: a library's may quote the address."""

from jobcrawl.domain.errors import JobcrawlError


class DeliveryError(JobcrawlError):
    """A channel did not accept a message."""


def answered(status: int, kind: type[DeliveryError] = DeliveryError) -> DeliveryError:
    codes = {401: "not_admitted", 403: "not_admitted", 404: "channel_gone", 410: "channel_gone"}
    code = "channel_busy" if status == 429 or status >= 500 else codes.get(status, "not_accepted")
    return kind(f"the service answered {status}", code=code, status=status)


def not_connected() -> DeliveryError:
    cause = "no connection, no answer in time, or the sign-in was refused"
    return DeliveryError(cause, code="not_connected")
