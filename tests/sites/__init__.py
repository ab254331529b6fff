"""An invented site for each platform, in the module of the platform's name.

Each module has:

- `SOURCE`: the spider arguments of one source, such as {"slug": "hanbit"};
- `site(jobs, total=None)`: a site that lists those jobs for that source, with their details. With
  `total`, it declares that many postings while listing only `jobs`;
- `job_id(job)`, where the platform's id for a job is not `str(job.id)`;
- `DECLARES_TOTAL = False`, where the platform gives no total;
- `SHOWS_END = False`, where nothing marks the end of a list, or an empty one;
- `ENVIRONMENT`, where the spider needs a key.
"""
