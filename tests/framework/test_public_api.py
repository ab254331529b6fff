"""Plug-ins rely on these names for ever: add to them, and never take one away."""

import ast
import re
from dataclasses import fields

import pytest

from jobcrawl import api, testing
from tests.world import ROOT

NAMES = {
    api: """ALWAYS_OPEN Aggregator AggregatorCategory AggregatorSpider Blocked BodyFormat
        CollectionError CompanyBound CompanySpider DeadlineRules Evidence HostedSpider ListPage Page
        Paging Pay PermanentError RawJobPosting SignatureKind SourceCapabilities
        SourceCompliancePolicy SourceType career_text dig joined rendered texts
        InputError LedElsewhere Throttled setting""",
    testing: "CrawlResult crawl",
}
FIELDS = {
    api.ListPage: "rows total has_next cursor capped incremental company",
    api.Page: "number size cursor total",
    api.Pay: "minimum maximum currency period",
    api.CompanyBound: "slug base_url",
    api.Aggregator: "category_code keyword last_successful_collection_at",
    api.RawJobPosting: """title url source_company_name location career employment_type workplace
        pay tags deadline body body_format version closed access_restricted""",
    testing.CrawlResult: "postings coverage error requests",
}


@pytest.mark.parametrize("module", NAMES, ids=lambda module: module.__name__)
def test_the_public_names_are_pinned_and_documented(module):
    assert sorted(module.__all__) == sorted(NAMES[module].split())
    page = (ROOT / "docs/writing-a-spider.md").read_text()
    for name in module.__all__:
        assert hasattr(module, name)
        assert re.search(rf"`{name}[`(]", page), name


@pytest.mark.parametrize("kind", FIELDS, ids=lambda kind: kind.__name__)
def test_fields_keep_their_names_and_order(kind):
    pinned = FIELDS[kind].split()
    assert [field.name for field in fields(kind) if field.name in pinned] == pinned


def test_built_in_spiders_take_errors_and_keys_from_the_public_api():
    """They may share private ways of reading text, which a plug-in can do without."""
    for path in (ROOT / "jobcrawl/spiders").glob("*.py"):
        source = path.read_text()
        imports = [node for node in ast.walk(ast.parse(source)) if isinstance(node, ast.ImportFrom)]
        for node in (node for node in imports if node.module.startswith("jobcrawl.")):
            assert node.module not in (
                "jobcrawl.domain.errors",
                "jobcrawl.domain.crawl.failures",
            ), path
            assert not {alias.name for alias in node.names} & set(api.__all__), path
        assert "config.setting" not in source, path
