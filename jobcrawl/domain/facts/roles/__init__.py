"""The kind of job that a title names (not its team, product or customer).

Korean and English both put the job last ("보안솔루션 영업", "Sales Recruiter"), so in each phrase
of a title the last word that names a role decides.
"""

from jobcrawl.domain.facts.roles.reading import read_roles
from jobcrawl.domain.facts.roles.words import (
    EVERYDAY_ROLES,
    OFFICE_ROLES,
    ROLE_LISTS,
    TECHNICAL_ROLES,
    Role,
    plain_title,
    role_of_job,
)

__all__ = [
    "EVERYDAY_ROLES",
    "OFFICE_ROLES",
    "ROLE_LISTS",
    "TECHNICAL_ROLES",
    "Role",
    "plain_title",
    "read_roles",
    "role_of_job",
]
