"""Masked PPO on an observation, after imitating the script."""
