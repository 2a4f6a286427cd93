"""Agents against agents: the arena with its standings, and `exploit`."""
