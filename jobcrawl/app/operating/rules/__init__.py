"""When the schedule has stalled, what is archived, and what a service manager is told."""
