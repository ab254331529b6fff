"""One module or package a platform. Each imports `jobcrawl.api` and nothing else of ours."""
