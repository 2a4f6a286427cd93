"""A person at the table, in a browser or a terminal."""
