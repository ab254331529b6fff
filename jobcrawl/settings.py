"""Scrapy settings. Those that depend on the platform are set by its spider.

A crawl whose final settings weaken the policy refuses to start: see jobcrawl.crawl.enforcement.
"""

import os
from pathlib import Path

from jobcrawl.domain.crawl.policy import MAX_REPLY_BYTES

# At the first cookie, Scrapy would download the public suffix list, outside the crawl policy.
# With no URL to ask, tldextract uses the copy that it ships.
os.environ["TLDEXTRACT_PUBLIC_SUFFIX_LIST_URLS"] = ""

BOT_NAME = "jobcrawl"
SPIDER_MODULES = ["jobcrawl.spiders"]
SPIDER_LOADER_CLASS = "jobcrawl.platforms.PlatformLoader"
COMMANDS_MODULE = "jobcrawl.commands"
TEMPLATES_DIR = str(Path(__file__).with_name("templates"))

# The policy comes last, so that it judges each request as it will be sent.
DOWNLOADER_MIDDLEWARES = {
    "scrapy.downloadermiddlewares.offsite.OffsiteMiddleware": None,
    "scrapy.downloadermiddlewares.robotstxt.RobotsTxtMiddleware": None,
    "scrapy.downloadermiddlewares.useragent.UserAgentMiddleware": None,
    "jobcrawl.middlewares.browser.BrowserMiddleware": 10,
    "jobcrawl.middlewares.replies.RepliesMiddleware": 20,
    "jobcrawl.middlewares.overrides.OverridesMiddleware": 950,
    "jobcrawl.middlewares.whitelist.WhitelistMiddleware": 952,
    "jobcrawl.middlewares.whitelist.PageCapsMiddleware": 953,
    "jobcrawl.middlewares.throttle.ThrottleMiddleware": 954,
    "jobcrawl.middlewares.robots.RobotsMiddleware": 955,
    "jobcrawl.middlewares.cassette.CassetteMiddleware": 990,
}
ITEM_PIPELINES = {
    "jobcrawl.pipelines.validate.ValidatePipeline": 100,
    "jobcrawl.pipelines.deadline.DeadlinePipeline": 200,
    "jobcrawl.pipelines.signature.SignaturePipeline": 400,
    "jobcrawl.pipelines.staging.StagingPipeline": 900,
}
ITEM_PROCESSOR = "jobcrawl.crawl.item_path.ItemProcessor"
STATS_CLASS = "jobcrawl.extensions.stats.AttemptStats"
EXTENSIONS = {"jobcrawl.extensions.runqueue.RunQueue": 0}

ROBOTSTXT_OBEY = True
CONCURRENT_REQUESTS_PER_DOMAIN = 1
DOWNLOAD_DELAY_JITTER = 0
DOWNLOAD_MAXSIZE = MAX_REPLY_BYTES
DOWNLOAD_WARNSIZE = 0
DOWNLOAD_TIMEOUT = 90
DOWNLOAD_VERIFY_CERTIFICATES = True
HTTPPROXY_ENABLED = False
METAREFRESH_ENABLED = False
REDIRECT_MAX_TIMES = 5
REMOTE_CONTROL_ENABLED = False
TELNETCONSOLE_ENABLED = False
TWISTED_DNS_RESOLVER = "jobcrawl.crawl.transport.resolver.PublicResolver"
DEFAULT_REQUEST_HEADERS = {
    "Accept": "text/html,application/xhtml+xml,application/xml;q=0.9,*/*;q=0.8",
    "Accept-Language": "ko,en;q=0.8",
}

LOG_LEVEL = "INFO"
FEED_EXPORT_ENCODING = "utf-8"
FEED_EXPORT_FIELDS = [
    *("platform", "source_job_id", "company", "source_company_name", "title", "url"),
    *("location", "places", "career", "career_min", "career_max"),
    *("employment_type", "employment_types", "arrangement"),
    *("pay_min", "pay_max", "pay_currency", "pay_period"),
    *("deadline_text", "deadline_state", "deadline_at", "marked_closed", "access_restricted"),
    *("tags", "body", "body_format", "signature_kind", "signature_value"),
    *("education", "is_picture", "machine_text"),
]

# Whether a crawl first enqueues its platform's sources for today, and whether it waits for
# another crawl of the platform to end instead of leaving the queue to it.
JOBCRAWL_ENQUEUE = True
JOBCRAWL_WAIT_FOR_LOCK = False
# Whether integrate runs beside the crawl, which can then store first lists before their details.
JOBCRAWL_LISTS_FIRST = False

# The path of a cassette to record the crawl to, or to answer it from.
JOBCRAWL_RECORD: str | None = None
JOBCRAWL_REPLAY: str | None = None
# Whether the recording also loses the addresses and numbers of people.
JOBCRAWL_RECORD_TO_SHARE = False
