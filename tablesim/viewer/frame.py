"""Filling in `frame.html`, which the replay's page and the browser's game both extend."""

from collections.abc import Mapping

import jinja2

from simcore.display.interface import Display
from simcore.display.language import Language, Words
from simcore.game import Plain
from tablesim.viewer.film import legend
from tablesim.viewer.words import WORDS


def rendered(
    template: str,
    display: Display,
    language: Language,
    data: Plain,
    package: str = "tablesim.viewer",
    more_words: Mapping[str, Words] | None = None,
    **values: object,
) -> str:
    """A template of `package`, which extends `frame.html`."""
    loaders = [jinja2.PackageLoader(name, ".") for name in (package, "tablesim.viewer")]
    templates = jinja2.Environment(loader=jinja2.ChoiceLoader(loaders), autoescape=True)
    templates.policies["json.dumps_kwargs"] = {"ensure_ascii": False, "separators": (",", ":")}
    words = {key: language.say(each) for key, each in {**WORDS, **(more_words or {})}.items()}
    del words["view_keys"]  # it has a blank
    return templates.get_template(template).render(
        language=language.value,
        words=words,
        title=display.title,
        rules=language.say(display.rules),
        data=data | {"words": words, "legend": legend(display, language)},
        **values,
    )
