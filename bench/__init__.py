"""Benchmarks of the real server on loopback. docs/performance.md has the method and the figures."""
