"""What a spider's class shows need not be declared again, and may be."""

import pytest

from jobcrawl import api

POLICY = api.SourceCompliancePolicy(allowed=("jobs.example.test/",))


def capabilities_of(*bases, declared=None, **members):
    capabilities = api.SourceCapabilities(**{"policy": POLICY} | (declared or {}))
    members |= {"capabilities": capabilities, "fields": api.Fields(title="title")}
    return type("Spider", bases, members).capabilities


@pytest.mark.parametrize("declared", [{}, {"source_type": api.SourceType.AGGREGATOR}])
def test_the_kind_gives_the_source_type(declared):
    searching = declared | {"filters_by_keyword": True}
    assert capabilities_of(api.AggregatorSpider, declared=searching).is_aggregator


@pytest.mark.parametrize(
    "declared",
    [
        {"source_type": api.SourceType.AGGREGATOR},
        {"supports_incremental_since": True},
        {"company_only_in_detail": True, "needs_detail": True},
    ],
)
def test_a_companys_board_cannot_declare_what_only_a_job_board_has(declared):
    with pytest.raises(ValueError, match="only an aggregator"):
        capabilities_of(api.CompanySpider, declared=declared)


@pytest.mark.parametrize("bases", [(api.CompanySpider,), (api.JsonSpider, api.CompanySpider)])
def test_a_hook_of_its_own_is_called_for(bases):
    async def hook(self, *arguments): ...

    def shown(**hooks):
        capabilities = capabilities_of(*bases, **hooks)
        return capabilities.needs_detail, capabilities.confirms_open

    assert shown() == (False, False)
    assert (shown(read_detail=hook), shown(read_open_id=hook)) == ((True, False), (False, True))


@pytest.mark.parametrize(
    ("list_url", "paging"),
    [
        ("https://jobs.example.test/{slug}?q={keyword}", ()),
        ("https://jobs.example.test/?p={page}&n={size}", (api.Paging("n", "p"),)),
        (api.Endpoint("{base_url}", query={"from": "{offset}"}), (api.Paging(offset="from"),)),
        (api.Endpoint("{base_url}", json={"n": "{size}", "ids": []}), (api.Paging("n"),)),
        (api.Endpoint("{base_url}", form={"p": "{page}"}), (api.Paging(page="p"),)),
    ],
)
def test_the_lists_address_names_the_parameters_that_are_capped(list_url, paging):
    capabilities = capabilities_of(api.JsonSpider, api.CompanySpider, list_url=list_url)
    assert capabilities.policy.paging == paging
