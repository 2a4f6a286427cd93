"""Tables with randomly drawn abilities, cards and events, to train and to measure on."""

import warnings

import numpy as np

from bangsim.content.characters import CHARACTERS
from bangsim.content.random_rows import random_designs
from simcore.inputs.errors import InputError
from simcore.setup import Setup

_TRIES = 100


def with_random_designs(setup: Setup, rng: np.random.Generator) -> Setup:
    """Its own designs give way to the drawn ones. About two seats in three get a drawn ability."""
    options, catalog = setup.options, setup.options.catalog
    printed = [catalog.characters[number].id for number in options.pool if number < CHARACTERS]
    for _ in range(_TRIES):
        designs = random_designs(rng)
        pool = [*designs["new_characters"], *map(str, rng.permutation(printed)[:4])]
        try:
            with warnings.catch_warnings(action="ignore"):
                return Setup(setup.game, options.plain() | designs | {"character_pool": pool})
        except InputError as error:
            problem = error
    raise InputError(f"drawn designs replace your own, and do not fit these options: {problem}")
