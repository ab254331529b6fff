"""Keeping API keys out of logs and stored errors. Some sites want theirs in the URL."""

import logging
import os
import re
from urllib.parse import quote, quote_plus

_SECRET_VARIABLE = re.compile(r"JOBCRAWL_\w*(KEY|TOKEN|PASSWORD)")


def redact(text: str) -> str:
    """Mask the value of every JOBCRAWL_*KEY, *TOKEN and *PASSWORD, as typed or URL-encoded."""
    for name in filter(_SECRET_VARIABLE.fullmatch, os.environ):
        if secret := os.environ[name].strip():
            for form in (secret, quote(secret), quote(secret, safe=""), quote_plus(secret)):
                text = text.replace(form, "REDACTED")
    return text


class RedactingFilter(logging.Filter):
    def filter(self, record: logging.LogRecord) -> bool:
        record.msg, record.args = redact(record.getMessage()), None
        if record.exc_info:
            record.exc_text = redact(logging.Formatter().formatException(record.exc_info))
        return True
