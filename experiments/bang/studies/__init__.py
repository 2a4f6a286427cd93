"""What the studies know of BANG!."""

from tablesim.experiments.bang.studies import characters, factions, nuke
from tablesim.experiments.bang.studies.cards import CARDS
from tablesim.experiments.studies.builtin import cards as card_study
from tablesim.experiments.studies.ladder import Sides

__all__ = ["CARDS", "GAMES_FOR_CONTENT", "NEW_CHARACTERS", "SIDES", "STUDIES"]

STUDIES = {
    "nuke": nuke.STUDY,
    "factions": factions.STUDY,
    "characters": characters.STUDY,
    "cards": card_study.STUDY,
}
NEW_CHARACTERS = characters.new_characters
GAMES_FOR_CONTENT = characters.games_for_content
SIDES = Sides("colony_side", ("colony", "zeon"))
