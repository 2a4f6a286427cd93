"""What the studies know of Drako."""

from tablesim.experiments.drako.studies import drako
from tablesim.experiments.drako.studies.cards import CARDS
from tablesim.experiments.studies.builtin import cards as card_study
from tablesim.experiments.studies.ladder import Sides

__all__ = ["CARDS", "SIDES", "STUDIES"]

STUDIES = {"drako": drako.STUDY, "cards": card_study.STUDY}
SIDES = Sides("dragon", ("dragon",))
