"""One module a platform. `base` owns paging, coverage and details."""
