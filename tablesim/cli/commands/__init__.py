"""Each module is the command of its name. It imports heavy modules only once it runs."""
