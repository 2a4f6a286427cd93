"""BANG!'s own studies, trainers and benchmarks."""
