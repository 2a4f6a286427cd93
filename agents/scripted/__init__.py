"""`scripted`: rule-based play, with a package for each game that exports its `SCRIPT`."""
