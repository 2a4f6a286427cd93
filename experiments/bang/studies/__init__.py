"""BANG!'s built-in studies."""

from tablesim.experiments.bang.studies import characters, factions, nuke

STUDIES = {"nuke": nuke, "factions": factions, "characters": characters}
