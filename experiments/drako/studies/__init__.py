"""Drako's built-in study."""

from tablesim.experiments.drako.studies import drako

STUDIES = {"drako": drako}
