"""Leduc hold'em (Southey et al., 2005): a yardstick, and the smallest example of a game."""

from simcore.envs.factory import EnvFactory

_factory = EnvFactory(__name__, id="leduc", version=0)
env = raw_env = _factory.env
vector_env = _factory.vector_env

__all__ = ["env", "raw_env", "vector_env"]
