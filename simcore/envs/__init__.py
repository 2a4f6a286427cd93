"""Environments, written once for any game."""
