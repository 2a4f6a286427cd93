"""Drako: a dragon against three dwarves."""

from simcore.envs.factory import EnvFactory

_factory = EnvFactory(__name__, id="drako", version=0)
env = raw_env = _factory.env
vector_env = _factory.vector_env

__all__ = ["env", "raw_env", "vector_env"]
