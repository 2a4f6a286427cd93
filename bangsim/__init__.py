"""GUNDAM 0083 BANG!, a hidden-role card game for 4 to 8 players."""

from simcore.envs.front import Front

_front = Front(__name__, "bang_v0")
env = raw_env = _front.env
vector_env = _front.vector_env

__all__ = ["env", "raw_env", "vector_env"]
