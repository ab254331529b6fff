"""Certificates are verified by the download handler, as the project's settings build it."""

import os
import ssl
from datetime import UTC, datetime, timedelta
from ipaddress import ip_address

import certifi
import pytest
from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec
from scrapy import Request
from scrapy.resolver import dnscache

from jobcrawl import api
from jobcrawl.demo.server import RehearsalServer, Reply


class HandshakeSpider(api.CompanySpider):
    """Goes straight to the handler, since no whitelist admits a loopback port. That is its slug."""

    name = "handshake"
    capabilities = api.SourceCapabilities(
        source_type=api.SourceType.COMPANY_BOUND,
        policy=api.SourceCompliancePolicy(allowed=("jobs.example.test/",)),
    )

    @classmethod
    def update_settings(cls, settings):
        if bundle := os.environ.get("CERTIFI_STAND_IN"):  # A machine with no roots of its own.
            ssl.get_default_verify_paths = lambda: ssl.DefaultVerifyPaths(*[None] * 6)
            certifi.where = lambda: bundle
        super().update_settings(settings)

    async def read_list(self, page):
        handler = self.crawler.engine.downloader.handlers._get_handler("https")
        handler._upstream = None
        port, _, tenant = self.source.slug.partition("-")
        host = f"{tenant}.boards.test" if tenant else "127.0.0.1"
        dnscache[host] = "127.0.0.1"
        await handler.download_request(Request(f"https://{host}:{port}/"))
        return api.ListPage([], total=0)


def self_signed(address):
    """A certificate and its key, as PEM."""
    key, now = ec.generate_private_key(ec.SECP256R1()), datetime.now(UTC)
    name = x509.Name.from_rfc4514_string("CN=test")
    subject = x509.DNSName(address) if "*" in address else x509.IPAddress(ip_address(address))
    certificate = (
        x509.CertificateBuilder(
            name, name, key.public_key(), 1, now - timedelta(days=1), now + timedelta(days=1)
        )
        .add_extension(x509.SubjectAlternativeName([subject]), False)
        .sign(key, hashes.SHA256())
    )
    pem = serialization.Encoding.PEM
    return certificate.public_bytes(pem) + key.private_bytes(
        pem, serialization.PrivateFormat.PKCS8, serialization.NoEncryption()
    )


@pytest.mark.parametrize(
    ("issued_to", "trusted_by", "is_accepted"),
    [
        ("127.0.0.1", "SSL_CERT_FILE", True),
        ("127.0.0.1", "CERTIFI_STAND_IN", True),
        ("127.0.0.1", None, False),
        ("127.0.0.2", "SSL_CERT_FILE", False),
        ("*.boards.test", "SSL_CERT_FILE", True),
        ("*.others.test", "SSL_CERT_FILE", False),
    ],
)
def test_only_a_trusted_certificate_for_that_host(plain_world, issued_to, trusted_by, is_accepted):
    pem = plain_world.folder / "server.pem"
    pem.write_bytes(self_signed(issued_to))
    plain_world.setenv("SSL_CERT_FILE", "")
    if trusted_by:
        plain_world.setenv(trusted_by, str(pem))
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.load_cert_chain(pem)
    server = RehearsalServer(lambda hit: Reply("ok"))
    server.socket = context.wrap_socket(server.socket, server_side=True)
    slug = f"{server.server_port}-han_bit" if "*" in issued_to else server.server_port
    with server:
        outcome = plain_world.crawl(
            "handshake", "-a", f"slug={slug}", "-s", f"SPIDER_MODULES={__name__}"
        )
    assert (outcome.status, len(server.hits)) == ((0, 1) if is_accepted else (1, 0)), outcome.err
