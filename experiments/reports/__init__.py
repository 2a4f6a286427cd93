"""A study's answer as words, charts and tables."""
