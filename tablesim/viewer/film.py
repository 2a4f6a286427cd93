"""Steps as the data that a page's script reads. What several of them share stands once."""

from collections.abc import Iterable
from typing import Any

from simcore.display.drawing.svg import Elements
from simcore.display.interface import Display, Sentence
from simcore.display.language import Language
from simcore.game import Plain
from tablesim.viewer.steps import Step


def film(display: Display, views: Iterable[Iterable[Step]], language: Language) -> Plain:
    """A step is its count of events, its pictures, and the indices of its sentences."""
    elements, sentences = Elements(), dict[Sentence, int]()

    def shot(step: Step) -> tuple[Any, ...]:
        told = [sentences.setdefault(sentence, len(sentences)) for sentence in step.sentences]
        return step.events, step.pictures and [*map(elements.add, step.pictures)], told

    shots = [[*map(shot, steps)] for steps in views]
    return {
        "elements": elements.all,
        "sentences": [*map(_line, sentences)],
        "tips": _tips(display, sentences, language),
        "views": shots,
    }


def _line(sentence: Sentence) -> Sentence:
    """A page sets talk apart by a bubble, and so needs no quotation."""
    return sentence._replace(text=sentence.text.partition('"')[0]) if sentence.speech else sentence


def _tips(display: Display, sentences: Iterable[Sentence], language: Language) -> dict[str, str]:
    """By each name that the sentences have. Of two topics with one name, the first counts."""
    told = "\n".join(sentence.text for sentence in sentences)
    named = [(language.say(topic.name), topic.help) for topic in reversed(display.glossary)]
    return {name: language.say(help) for name, help in named if name in told}


def legend(display: Display, language: Language) -> Plain:
    elements = Elements()
    entries = [(elements.add(picture), language.say(words)) for picture, words in display.legend]
    return {"elements": elements.all, "entries": entries}
