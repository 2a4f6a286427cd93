"""Drako's own studies, trainers and benchmarks."""
