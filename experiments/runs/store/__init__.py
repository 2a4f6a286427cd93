"""Runs on disk: their layout, writing them and reading them."""
