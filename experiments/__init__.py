"""Experiments: suites, the runner, the result store, statistics and the report."""
