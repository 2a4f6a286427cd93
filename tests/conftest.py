import os
import signal

import pytest
from hypothesis import HealthCheck, settings

# Before Numba is imported. It is part of the cache's key, so users' runs are not slowed.
os.environ.setdefault("NUMBA_BOUNDSCHECK", "1")
# A background job ignores Ctrl-C, and so would the commands that the tests start.
signal.signal(signal.SIGINT, signal.default_int_handler)

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


@pytest.fixture(params=["bang", "drako"], scope="session")
def game(request):
    return request.param


@pytest.fixture
def package(game):
    return __import__(f"{game}sim")


@pytest.fixture
def options(game):
    """Options under which every kind of decision occurs."""
    rare = {"bang": {"ruleset": "full"}, "drako": {"mulligan": True, "free_setup": True}}
    return rare.get(game, {})
