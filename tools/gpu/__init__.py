"""A trial of the unchanged rules on an NVIDIA GPU, where one thread plays one game."""
