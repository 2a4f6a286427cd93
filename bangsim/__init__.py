"""GUNDAM 0083 BANG!, a hidden-role card game for 4 to 8 players."""

from simcore.envs.factory import EnvFactory

_factory = EnvFactory(__name__, id="bang", version=0)
env = raw_env = _factory.env
vector_env = _factory.vector_env

__all__ = ["env", "raw_env", "vector_env"]
