"""Drako's own studies, trainers and benchmarks."""

EXPLOIT_DEALS = 500
