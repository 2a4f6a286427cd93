"""`tablesim bench`: speed beside peers, the suite of scored tasks, and the check of digests."""
