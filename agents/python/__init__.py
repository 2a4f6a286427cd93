"""A user's agent: its forms, loading it, asking it, and its failures."""
