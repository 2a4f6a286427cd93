"""The same compiled code on an NVIDIA GPU, with a thread for each game."""
