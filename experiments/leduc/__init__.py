"""Leduc hold'em's benchmarks."""
