"""Benchmarks and the chaos run. They are not part of the distribution."""
