"""Playing a job's games: on threads or on a cluster."""
