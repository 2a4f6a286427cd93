"""Showing games to people: languages, sentences and pictures."""
