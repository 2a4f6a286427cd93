"""One battery for both games: invariants, leaks and golden playthroughs."""
