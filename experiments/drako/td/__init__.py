"""Drako's value network, learned from self-play by temporal differences."""
