"""Print, for `pip install -r`, the lowest allowed version of each dependency but PyTorch."""

import re
import tomllib
from pathlib import Path

PYPROJECT = Path(__file__).parent.parent / "pyproject.toml"


def lowest_versions() -> list[str]:
    project = tomllib.loads(PYPROJECT.read_text(encoding="utf-8"))["project"]
    extras = project["optional-dependencies"]
    required = [*project["dependencies"], *extras["cluster"], *extras["openspiel"], *extras["test"]]
    return [_pinned(requirement) for requirement in required]


def _pinned(requirement: str) -> str:
    if not (found := re.match(r"([\w.-]+)>=([\d.]+)", requirement)):
        raise ValueError(f"{requirement} in pyproject.toml has no lowest version")
    return f"{found[1]}=={found[2]}"


if __name__ == "__main__":
    print("\n".join(lowest_versions()))
