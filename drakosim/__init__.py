"""Drako: a dragon against three dwarves."""

from simcore.envs.front import Front

_front = Front(__name__, "drako_v0")
env = raw_env = _front.env
vector_env = _front.vector_env

__all__ = ["env", "raw_env", "vector_env"]
