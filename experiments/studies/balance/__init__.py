"""The balance finder: the smallest change of rules that gives the wanted win rates."""
