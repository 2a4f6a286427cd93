"""Playing many games: on threads, to disk, on a cluster."""
