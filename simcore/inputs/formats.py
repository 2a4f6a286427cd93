"""Every stored format, with its version and its migrations. Other code knows only today's shape.

A migration says what an old file meant, so it uses no value that a later release may change.
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from simcore.inputs.errors import InputError, shown

T = TypeVar("T")
Keys = dict[str, Any]
Packed = tuple[Keys, Mapping[str, Any]]
"""Of a file of weights: what it says of itself, and its arrays."""


@dataclass(frozen=True)
class Format(Generic[T]):
    """To change a format, append a migration and add a sample to `tests/samples`."""

    name: str
    migrations: Sequence[Callable[[T], T]] = ()
    """The first turns the contents of version 1 into those of version 2, and so on."""

    @property
    def version(self) -> int:
        return len(self.migrations) + 1

    def upgraded(self, contents: T, version: object, source: object) -> T:
        """`contents`, stored as `version`, in today's form. `source` names the file in an error."""
        if type(version) is not int:
            raise InputError(
                f"{source} has format version {shown(version)}, "
                "which must be a whole number, without quotes"
            )
        if not 1 <= version <= self.version:
            is_newer = version > self.version
            raise InputError(
                f"{source} has format version {shown(version)}, and this tablesim reads "
                f"{self.version} and older{'; upgrade it' if is_newer else ''}"
            )
        for migrate in self.migrations[version - 1 :]:
            contents = migrate(contents)
        return contents


_FIRST_AGENTS = {
    name: f"{name}_v1" for name in ("random", "scripted", "search", "neural", "openspiel_ismcts")
}


def _replay_2(replay: Keys) -> Keys:
    return {"talk": [], **replay}


def _replay_3(replay: Keys) -> Keys:
    return {"swap": None, **replay}


def _folder_2(manifest: Keys) -> Keys:
    """`scripted` played where no agent was named. The oldest folders knew only first versions."""
    return {"bare_names": _FIRST_AGENTS, "default_agent": "scripted", **manifest}


def _run_2(manifest: Keys) -> Keys:
    """A hash was null where it was unknown, and an agent that had changed had several."""
    stored = manifest.get("agent_hashes", {})
    known = {name: [each for each in stored[name] if each is not None] for name in stored}
    return _folder_2(manifest) | {
        "agent_hashes": {name: hashes for name, hashes in known.items() if hashes},
        "changed_agents": [name for name, hashes in known.items() if len(hashes) > 1],
        "agent_labels": {},
    }


def _study_2(old: Keys) -> Keys:
    """What a call left open is under `defaults`, since the defaults have changed.

    `unrecorded` is what the folder cannot say of that call: it may have been given, or not.
    """
    new = _folder_2(old)
    defaults: Keys = {}
    if old["study"] not in ("custom", "balance"):
        new |= {"agents": old.get("agents") or "scripted", "skill": bool(old["stronger"])}
        defaults |= {} if old.get("agents") else {"agents": ["scripted"]}
        defaults |= {"skill": True} if old["stronger"] else {}
    elif old["study"] == "custom":
        new |= _compared_2(old)
        names = [new["bare_names"][name] for name in ("scripted", "random")]
        defaults |= {"agents": ["scripted", "random"]} if old["agents"] == names else {}
    defaults |= {key: new[key] for key in ("games", "budget") if new.get(key)}
    if stronger := old["stronger"]:
        defaults |= {"stronger": stronger["agents"], "stronger_games": stronger["games"]}
    ignored = ["stronger", "stronger_games"] * (new["study"] == "custom")
    new |= {"unrecorded": ["quick", *ignored]}
    return {"skill": False, "quick": new["games"] == 300, "defaults": defaults} | new


def _compared_2(old: Keys) -> Keys:
    """A grid's target is the balance finder's. The oldest baselines sat at another table."""
    new: Keys = {"games": old["games"] or (None if old["precision"] else 10_000)}
    variants, usual = old["variants"], old["variants"].get("default", {})
    changed = variants.get("changed", usual)
    table = {key: changed[key] for key in ("num_players", "ruleset") if key in usual}
    if usual != usual | table and any(
        changed[key] != usual.get(key) for key in changed.keys() - table.keys()
    ):
        name = "default" if old.get("target") else "baseline"
        new |= {"baseline": name, "variants": {name: usual | table, "changed": changed}}
    if target := old.get("target"):
        band = (min(1.0, max(0.0, round(target["rate"] + side, 9))) for side in (-0.03, 0.03))
        new |= {"study": "balance", "agents": old["agents"][0], "budget": 60_000}
        new |= {"target": [[None, target["outcome"], *band]]}
    return new


def _item_policy_name(old: str) -> str:
    is_matrix = old in ("table", "item", "mix", "head")
    return f"{old}.matrix" if is_matrix else old.replace("_bias", ".bias")


def _checkpoint_2(old: Packed) -> Packed:
    about, arrays = old
    about |= {"architecture": "item_policy", "encoding": f"v{about.pop('observation_version')}"}
    return about, {_item_policy_name(name): array for name, array in arrays.items()}


_FIRST_PPO = {
    "also_share": 0.25,
    "slowing": 5_000_000,
    "minibatch": 1024,
    "averaging": 8,
    "save_every": 32,
    "critic_rate": 1e-3,
    "gae_lambda": 0.7,
    "clip": 0.2,
    "max_gradient": 1.0,
    "warm_up": 10,
    "settle_from": 10_000_000,
    "settle_over": 7_000_000,
    "settle_to": 0.25,
    "pool_size": 8,
    "pool_every": 50,
    "imitation_minibatch": 512,
    "imitation_rate": 3e-3,
    "smoothing": 0.05,
}


def _training_state_2(old: Packed) -> Packed:
    """There was only PPO, and most of its knobs were fixed."""
    about, arrays = old
    settings, progress = about["settings"], about["progress"]
    progress["learning_updates"] = progress.pop("ppo_updates")
    updates = progress["imitation_updates"] + progress["learning_updates"]
    knobs = _FIRST_PPO | {"games": about["curve"][-1]["games"] // updates}
    for knob in ("imitate", "self_play", "learning_rate", "entropy"):
        knobs[knob] = settings.pop(knob)
    for prefix, network in (("", "actor"), ("critic_", "critic")):
        knobs[f"{prefix}hidden"] = len(arrays[f"{network}:mix.bias"])
        knobs[f"{prefix}code"] = len(arrays[f"{network}:item.bias"])
    del settings["observation_version"]
    settings |= {"method": "ppo", "from": None, "knobs": knobs}
    renamed = {}
    for key, array in arrays.items():
        group, _, name = key.partition(":")
        renamed[f"{group}:{_item_policy_name(name)}" if group.startswith("pool") else key] = array
    return about | {"bare_names": _FIRST_AGENTS}, renamed


def _training_state_3(old: Packed) -> Packed:
    """Only the curve had the time."""
    about, arrays = old
    return about | {"cpu_seconds": about["curve"][-1]["cpu_seconds"]}, arrays


REPLAY = Format("tablesim replay", [_replay_2, _replay_3])
STUDY_FILE = Format[Keys]("tablesim study file")
CHECKPOINT = Format("tablesim checkpoint", [_checkpoint_2])
TRAINING_STATE = Format("tablesim training state", [_training_state_2, _training_state_3])

# A folder's migrations get its manifest.
RUN = Format("tablesim-run", [_run_2])
STUDY = Format("tablesim-study", [_study_2])
ARENA = Format("tablesim-arena", [_folder_2])
EXPLOIT = Format("tablesim-exploit", [_folder_2])
FOLDERS = {format.name: format for format in (RUN, STUDY, ARENA, EXPLOIT)}
