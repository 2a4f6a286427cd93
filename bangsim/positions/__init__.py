"""Positions and logs as plain data."""
