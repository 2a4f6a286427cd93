"""The arena: who meets whom, the games that takes, and the standings."""
