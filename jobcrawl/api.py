"""All that a spider needs, and all of jobcrawl that is public in Python."""

from jobcrawl.config import setting
from jobcrawl.domain.capabilities import Evidence, SourceCapabilities
from jobcrawl.domain.career import career_text
from jobcrawl.domain.deadline import ALWAYS_OPEN, DeadlineRules
from jobcrawl.domain.descriptors import Aggregator, AggregatorCategory, CompanyBound, SourceType
from jobcrawl.domain.errors import InputError
from jobcrawl.domain.failures import Blocked, CollectionError, PermanentError, Throttled
from jobcrawl.domain.policy import Paging, SourceCompliancePolicy
from jobcrawl.domain.raw_posting import BodyFormat, Pay, RawJobPosting
from jobcrawl.domain.signatures import SignatureKind
from jobcrawl.domain.whitelist import LedElsewhere
from jobcrawl.spiders.base.kinds import AggregatorSpider, CompanySpider, HostedSpider
from jobcrawl.spiders.base.pages import ListPage, Page
from jobcrawl.spiders.base.reading import dig, joined, texts
from jobcrawl.spiders.base.rendering import rendered

__all__ = [
    "ALWAYS_OPEN",
    "Aggregator",
    "AggregatorCategory",
    "AggregatorSpider",
    "Blocked",
    "BodyFormat",
    "CollectionError",
    "CompanyBound",
    "CompanySpider",
    "DeadlineRules",
    "Evidence",
    "HostedSpider",
    "InputError",
    "LedElsewhere",
    "ListPage",
    "Page",
    "Paging",
    "Pay",
    "PermanentError",
    "RawJobPosting",
    "SignatureKind",
    "SourceCapabilities",
    "SourceCompliancePolicy",
    "SourceType",
    "Throttled",
    "career_text",
    "dig",
    "joined",
    "rendered",
    "setting",
    "texts",
]
