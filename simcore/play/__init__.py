"""Playing games: one at a time, in a compiled loop, or side by side."""
