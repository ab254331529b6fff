from jobcrawl.domain.errors import Cause as Cause
