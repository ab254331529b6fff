"""Invented career sites on a loopback server, for the demo, the tests and the benchmarks."""
