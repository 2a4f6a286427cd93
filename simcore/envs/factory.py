"""The public functions of a game's package. Importing one loads no compiler; calling one does."""

import pkgutil
from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any

import pettingzoo

if TYPE_CHECKING:
    from simcore.envs.aec import TableEnv
    from simcore.envs.vector import VectorEnv


class EnvFactory:
    def __init__(self, package: str, id: str, version: int) -> None:
        self.id, self.version = id, version  # the package's `Game` takes these from here
        self._game = f"{package}.game:GAME"
        pettingzoo.register("aec", f"tablesim/{id}_v{version}", entry_point=f"{package}:env")

    def env(
        self,
        *,
        render_mode: str | None = None,
        illegal: str = "raise",
        encoding: str = "v0",
        **options: Any,
    ) -> "TableEnv":
        """A PettingZoo AEC environment. `illegal` is "raise" or "lose"."""
        from simcore.envs.aec import TableEnv

        return TableEnv(
            pkgutil.resolve_name(self._game).showing(encoding), render_mode, illegal, options
        )

    def vector_env(
        self,
        n: int,
        *,
        threads: int | None = None,
        states: bool = False,
        history: int = 0,
        position: Mapping[str, Any] | None = None,
        tables: Sequence[Mapping[str, Any]] | None = None,
        encoding: str = "v0",
        **options: Any,
    ) -> "VectorEnv":
        """`n` games for self-play. It can add full `states`, and the last `history` events.

        `tables` lists sets of options, which the slots have by turns on top of `options`.
        """
        from simcore.envs.vector import VectorEnv

        game = pkgutil.resolve_name(self._game).showing(encoding)
        return VectorEnv(game, n, threads, states, history, position, options, tables)
