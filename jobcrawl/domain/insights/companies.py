"""Which spellings the figures count as one company."""

from jobcrawl.domain.jobs.copies import Aliases
from jobcrawl.domain.names.company_names import company_key


def identity(name: str, aliases: Aliases) -> str:
    """The same for all the names of one company. A placeholder such as 비공개 stands alone."""
    key = company_key(name)
    return min(aliases.get(key, (key,))) or name
