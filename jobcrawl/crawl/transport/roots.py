"""The root certificates that a site's certificate must lead to."""

import os
import ssl

import certifi


def ensure_roots() -> None:
    """SSL_CERT_FILE if it is set, else the system's roots, else certifi's.

    Twisted's OpenSSL comes in a wheel, and looks for roots where the wheel's builder had them.
    """
    if os.environ.get("SSL_CERT_FILE"):
        return
    system = ssl.get_default_verify_paths()
    os.environ["SSL_CERT_FILE"] = system.cafile or certifi.where()
    if system.capath:
        os.environ.setdefault("SSL_CERT_DIR", system.capath)
