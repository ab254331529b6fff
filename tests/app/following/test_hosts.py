"""Hosts that a user names. No test here sends a request or looks a name up."""

from types import SimpleNamespace

import pytest
from scrapy import Request
from scrapy.exceptions import CannotResolveHostError
from scrapy.settings import Settings
from twisted.internet.base import ThreadedResolver
from twisted.internet.defer import succeed
from twisted.internet.error import DNSLookupError

from jobcrawl import platforms
from jobcrawl.crawl import enforcement
from jobcrawl.crawl.transport.resolver import PublicResolver
from jobcrawl.domain.crawl.failures import PolicyRefusal
from jobcrawl.domain.crawl.whitelist import is_public, named_host
from jobcrawl.domain.errors import InputError
from jobcrawl.middlewares.whitelist import WhitelistMiddleware

HOST = "careers.hanbit.example"


@pytest.fixture
def resolve(monkeypatch):
    """What the resolver makes of the answer that DNS is made to give."""

    def with_answer(address):
        monkeypatch.setattr(ThreadedResolver, "getHostByName", lambda *_: succeed(address))
        results = []
        PublicResolver(None, 0, 1).getHostByName(HOST).addBoth(results.append)
        return getattr(results[0], "type", results[0])

    return with_answer


@pytest.mark.parametrize(
    "address",
    [
        *("127.0.0.1", "10.1.2.3", "172.16.0.9", "192.168.0.1", "169.254.1.1", "100.64.0.1"),
        *("0.0.0.0", "224.0.0.1", "::1", "fe80::1", "fd00::1", "::ffff:10.0.0.1"),
    ],
)
def test_special_addresses_are_not_public(address):
    assert not is_public(address)


def test_every_answer_is_judged_so_a_second_one_cannot_slip_through(resolve):
    assert resolve("211.1.2.3") == "211.1.2.3"
    assert resolve("10.0.0.5") is DNSLookupError

    stats = SimpleNamespace(inc_value=lambda name: None)
    spider = platforms.get("greeting")(slug=HOST)
    middleware = WhitelistMiddleware(SimpleNamespace(spidercls=type(spider), stats=stats))
    with pytest.raises(PolicyRefusal, match=r"resolves to 10\.0\.0\.5"):
        middleware.process_exception(Request(f"https://{HOST}/"), CannotResolveHostError())


def test_a_rehearsal_may_resolve_to_loopback(resolve, monkeypatch):
    monkeypatch.setenv("JOBCRAWL_UPSTREAM", "http://localhost:8000")
    assert resolve("127.0.0.1") == "127.0.0.1"


@pytest.mark.filterwarnings("ignore:The DNS_RESOLVER setting")
@pytest.mark.parametrize("name", ["TWISTED_DNS_RESOLVER", "DNS_RESOLVER"])
def test_the_resolver_cannot_be_replaced(name):
    capabilities = platforms.get("jsonld").capabilities
    settings = Settings(enforcement.platform_settings(capabilities))
    settings.setmodule("jobcrawl.settings")
    assert settings["TWISTED_DNS_RESOLVER"].endswith(PublicResolver.__name__)
    settings.set(name, "scrapy.resolver.CachingHostnameResolver", "cmdline")
    with pytest.raises(InputError, match=name):
        enforcement.check_settings(settings, capabilities)


@pytest.mark.parametrize("platform", ["jsonld", "greeting", "ninehire"])
@pytest.mark.parametrize(
    "slug",
    [
        *("10.0.0.1/jobs", "https://127.1", "http://[::1]/a.b", "0x7f.0x1", "jobs.localhost"),
        *("hanbit.example:8443/jobs", "hanbit.example@10.0.0.1", "nas.local"),
    ],
)
def test_only_a_public_name_can_be_registered(platform, slug):
    with pytest.raises(InputError, match="not a public host name"):
        platforms.get(platform).source_named(slug=slug)


def test_a_host_is_taken_from_a_url_as_it_was_pasted():
    assert named_host(" <HTTPS://Careers.Hanbit.Example:443?utm_source=x> ") == HOST
    assert named_host("채용.example") == "채용.example".encode("idna").decode()
