"""What a report calls the agents, and a game's sides and options."""

import contextlib
import json
import re
from collections.abc import Callable, Collection, Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any

from simcore.display.language import Words
from simcore.game import DECK, Game, Plain
from simcore.inputs.errors import InputError, folded
from simcore.inputs.to_json import to_json
from simcore.setup import Setup
from tablesim.experiments.reports.wording import Wording
from tablesim.games import own_part

ANY_ROLE = "any"
_AGENTS = {
    "random": ("隨機", "picks any legal move", "任選一個合法的行動"),
    "scripted": ("腳本", "follows fixed rules of thumb", "依照固定的經驗法則行動"),
    "neural": ("神經網路", "is a trained neural network", "是訓練過的神經網路"),
    "search": ("搜尋", "tries moves out before it chooses", "會先推演再選擇行動"),
}
"""The Chinese name, and what it does in each language."""
_RUNGS = {
    "neural:temperature=1": ("erratic neural", "常失誤的神經網路"),
    "neural:temperature=0.5": ("slightly erratic neural", "偶爾失誤的神經網路"),
    "search:25": ("search:25", "簡短搜尋"),
}


@dataclass(frozen=True)
class Vocabulary:
    """A game's `VOCABULARY`. What it does not name goes by its id."""

    learn: Callable[[Wording, Setup], None] = lambda say, setup: None
    """Teaches the names of its roles, cards and columns."""
    outcomes: Mapping[str, Words] = field(default_factory=dict)
    plural: Collection[str] = ()
    options: Mapping[str, Words] = field(default_factory=dict)
    entries: Mapping[str, tuple[str, Words]] = field(default_factory=dict)
    """For an option that is a table: what its keys are, and the name of one entry."""
    decks: Collection[str] = ()
    """The tables that have none of what they leave out."""
    kinds: Mapping[str, str] = field(default_factory=dict)
    """For an option that lists things, or holds a designer's: what they are."""
    values: Mapping[str, Mapping[str, Words]] = field(default_factory=dict)


def vocabulary_of(game: Game) -> Vocabulary:
    return own_part(game, "experiments.studies.names:VOCABULARY") or Vocabulary()


def learn_names(say: Wording, setups: Iterable[Setup]) -> None:
    say.learn({ANY_ROLE: ("any role", "所有身分")}, "role")
    say.learn({id: (id, words[0]) for id, words in _AGENTS.items()} | _RUNGS, "agents")
    for setup in setups:
        known = vocabulary_of(setup.game)
        known.learn(say, setup)
        say.learn(known.outcomes, "outcome", "runner_up")
        for id in setup.game.outcomes:
            who, is_many = say.name("outcome", id), id in known.plural
            verbs = {"who": who, "be": "are" if is_many else "is", "s": "" if is_many else "s"}
            say.learn({id: say("{who} {be} ahead", "{who}較有利", **verbs)}, "is_ahead")
            say.learn({id: say("{who} win{s}", "{who}贏得", **verbs)}, "wins")
            say.learn({id: say("the win rate of {who}", "{who}的勝率", who=who)}, "claim")


class OptionNames:
    """A design's rows are told in words, if it is one of `options`."""

    def __init__(self, say: Wording, game: Game, options: Plain | None = None) -> None:
        self._game, self._options = game, options
        self._say, self._known, self._fields = say, vocabulary_of(game), game.options.model_fields

    def option(self, path: str) -> str:
        say, known, (option, dot, key) = self._say, self._known, path.partition(".")
        if option in known.entries and dot:
            kind, words = known.entries[option]
            return say(*words, key=say.name(kind, key))
        if option in known.kinds and "." in key:
            id, _, part = key.partition(".")
            whose, what = say.name(known.kinds[option], id), say.name("field", part)
            return say("{whose}'s {what}", "「{whose}」的{what}", whose=whose, what=what)
        name = (
            say("the deck", "牌組")
            if option == DECK
            else say(*known.options.get(option, (option,)))
        )
        return f"{name} ({key})" if dot else name

    def value(self, path: str, value: Any) -> str:
        say, value = self._say, to_json(value)
        if str(value).lower() in ("true", "false"):
            return say("yes", "是") if str(value).lower() == "true" else say("no", "否")
        if isinstance(value, str):
            return say(*self._known.values.get(path, {}).get(value, (value,)))
        if isinstance(value, list) and not any(isinstance(each, dict) for each in value):
            kind = self._known.kinds.get(path, "")
            names = [say.name(kind, "-" if each is None else each) for each in value]
            return " / ".join(names) or say("none", "無")
        return json.dumps(value, ensure_ascii=False)

    def settings(self, settings: Plain) -> str:
        return self._say.language.join([self._setting(*setting) for setting in settings.items()])

    def _setting(self, path: str, value: Any) -> str:
        known, is_table = self._known, isinstance(value, Mapping) and value
        option, _, key = path.partition(".")
        if option in known.kinds and key and "." not in key and is_table:
            return self._setting(option, {key: value})
        if path in known.kinds and is_table:
            designs = [self._design(known.kinds[path], id, value[id]) for id in value]
            return f"{self.option(path)} = {self._say.joined(designs)}"
        if path in known.entries and is_table:  # only the entries that differ are told
            default = self._fields[path].default
            usual = default if isinstance(default, Mapping) else {}
            entries = dict.fromkeys(usual if path in known.decks else (), 0) | dict(value)
            changed = {key: each for key, each in entries.items() if each != usual.get(key)}
            return self.settings({f"{path}.{key}": n for key, n in (changed or value).items()})
        id = path.split(".")[1] if path.count(".") == 2 else ""
        return f"{self.option(path)} = {self._rows(id, value) or self.value(path, value)}"

    def _rows(self, id: str, value: Any) -> str:
        if (
            self._options
            and isinstance(value, list)
            and any(isinstance(row, Mapping) for row in value)
        ):
            with contextlib.suppress(InputError):  # the options may need a variant's to be complete
                topics = Setup(self._game, self._options).display.glossary
                texts = [
                    self._say(*topic.help) for topic in topics if topic.id.startswith(f"{id}.")
                ]
                return self._say("“{text}”", "「{text}」", text=self._say.sentences(*texts))
        return ""

    def _design(self, kind: str, id: str, fields: Mapping[str, Any]) -> str:
        say = self._say
        given = {
            folded(key): self._rows(folded(id), value) or self.value(folded(key), value)
            for key, value in fields.items()
        }
        given.pop("name", None)
        if "like" in given:
            given["like"] = say.name(kind, folded(given["like"]))
        parts = say.language.join(
            [f"{say.name('field', key)} {each}" for key, each in given.items()]
        )
        return say(
            "{name} ({parts})", "{name}（{parts}）", name=say.name(kind, folded(id)), parts=parts
        )


def agents_text(say: Wording, lineups: Iterable[str]) -> str:
    """Each agent of some stored line-ups, with its version and what it does."""
    specs = (re.sub(r"^\w+=", "", part) for lineup in lineups for part in lineup.split(","))
    by_kind: dict[str, list[str]] = {}
    for spec in dict.fromkeys(specs):
        found = re.match(r"(\w+)_v\d+(?=:|$)", spec)
        by_kind.setdefault(found[0] if found and found[1] in _AGENTS else spec, []).append(spec)
    parts = []
    for version, (spec, *others) in by_kind.items():
        if about := _AGENTS.get(version.rpartition("_v")[0]):
            words = ("{spec} {does}", "{name}（{spec}）{does}")
            spec = say(
                *words, spec=version if others else spec, name=about[0], does=say(*about[1:])
            )
        parts.append(spec)
    return say.joined(parts)
