"""Leduc hold'em beside the same game in other libraries."""

from tablesim.experiments.bench.comparisons import runner_beside, vector_beside_pgx

COMPARISONS = [runner_beside("leduc", "leduc_poker"), vector_beside_pgx("leduc")]
