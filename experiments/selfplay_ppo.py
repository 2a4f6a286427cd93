"""Self-play PPO (arXiv 1707.06347) in one file, to be copied and changed.

    python selfplay_ppo.py drako --out runs/ppo

One network plays every seat. The run leaves its weights and a copy of this file in the folder, and
`runs/ppo/agent.py:agent` then names the trained agent. It needs PyTorch, and only public names.
"""

import argparse
import importlib.util
import time
from pathlib import Path
from typing import Any

import numpy as np
import torch
from torch import Tensor, nn

from tablesim.agents import batched
from tablesim.experiments import advantages, arena

WEIGHTS = "weights.pt"
TRAINING_SEEDS = 2**62  # training deals from here up, so every smaller seed is fresh for a test


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        description="Self-play PPO.", formatter_class=argparse.ArgumentDefaultsHelpFormatter
    )
    add = parser.add_argument
    add("game", help="such as drako or bang")
    add("--out", type=Path, required=True, help="a new folder for the agent")
    add("--seed", type=int, default=0, help="of the weights, the deals and the actions")
    add("--steps", type=int, default=24_000_000, help="decisions to learn from")
    add("--slots", type=int, default=256, help="games side by side")
    add("--rollout", type=int, default=64, help="steps of each slot between two updates")
    add("--epochs", type=int, default=1, help="passes over a rollout")
    add("--minibatch", type=int, default=512, help="decisions for one gradient")
    add("--width", type=int, default=192, help="of the hidden layers")
    add("--learning-rate", type=float, default=1e-3, help="at first; it falls to 0")
    add("--gae-lambda", type=float, default=0.9, help="1 credits the result alone")
    add("--clip", type=float, default=0.2, help="of the ratio of probabilities")
    add("--entropy", type=float, default=0.02, help="its weight in the loss")
    add("--deals", type=int, default=1000, help="of the final score")
    add("--device", default="cpu", help="PyTorch's; the games run on the CPU")
    add("--threads", type=int, default=1, help="for PyTorch and for the games")
    arguments = parser.parse_args()
    if not (arguments.game.isidentifier() and importlib.util.find_spec(f"{arguments.game}sim")):
        parser.error(f"there is no game {arguments.game!r}")
    if arguments.out.is_file() or any(arguments.out.glob("*")):
        parser.error(f"{arguments.out} is in use; name a new folder")
    for name, value in vars(arguments).items():
        if isinstance(value, int) and value < (name != "seed"):
            parser.error(f"--{name} cannot be {value}")
    if arguments.steps < arguments.slots * arguments.rollout:
        parser.error("--steps must be at least --slots times --rollout")
    return arguments


class Network(nn.Module):
    def __init__(self, features: int, actions: int, width: int) -> None:
        super().__init__()
        self.sizes = features, actions, width
        self.body = nn.Sequential(
            nn.Linear(features, width), nn.ReLU(), nn.Linear(width, width), nn.ReLU()
        )
        self.policy, self.value = nn.Linear(width, actions), nn.Linear(width, 1)
        nn.init.zeros_(self.policy.weight)

    def forward(self, observations: Tensor, masks: Tensor) -> tuple[Tensor, Tensor]:
        """The log-probability of each action, and the reward that the acting seat expects."""
        hidden = self.body(observations.float())
        logits = self.policy(hidden).masked_fill(masks == 0, -1e9)
        return logits.log_softmax(1), self.value(hidden)[:, 0]


@torch.no_grad()
def play(
    network: Network, envs: Any, steps: Any, settings: argparse.Namespace
) -> tuple[dict[str, Tensor], Any]:
    """Go on from `steps`. Returns the decisions to learn from, and where the games now stand."""
    rows, seats, rewards, ended = [], [], [], []
    for _ in range(settings.rollout):
        # The env overwrites its arrays at each step, so all that is kept is copied.
        observations = torch.tensor(steps.observations, device=settings.device)
        masks = torch.tensor(steps.masks, device=settings.device)
        log_probs, values = network(observations, masks)
        gumbel_noise = -(-torch.rand_like(log_probs).clamp(min=1e-20).log()).log()
        actions = (log_probs + gumbel_noise).argmax(1, keepdim=True)
        rows.append((observations, masks, actions, log_probs.gather(1, actions)[:, 0], values))
        seats.append(steps.seats.copy())
        steps = envs.step(actions[:, 0].cpu().numpy())
        rewards.append(steps.rewards.copy())
        ended.append(steps.terminated | steps.truncated)
    names = "observations", "masks", "actions", "log_probs", "values"
    batch = dict(zip(names, map(torch.stack, zip(*rows, strict=True)), strict=True))

    # A slot's next step is often another seat's, whose gain may be this seat's loss.
    credit, known = advantages(
        batch["values"].cpu(), seats, rewards, ended, gae_lambda=settings.gae_lambda
    )
    batch["advantages"] = torch.tensor(credit, device=settings.device)
    kept = torch.tensor(known, device=settings.device)
    return {name: column[kept] for name, column in batch.items()}, steps


def learn(
    network: Network,
    optimizer: torch.optim.Optimizer,
    batch: dict[str, Tensor],
    settings: argparse.Namespace,
) -> None:
    returns, credit = batch["values"] + batch["advantages"], batch["advantages"]
    credit = (credit - credit.mean()) / (credit.std(correction=0) + 1e-8)
    parts = -(-len(credit) // settings.minibatch)
    for _ in range(settings.epochs):
        for rows in torch.randperm(len(credit), device=settings.device).tensor_split(parts):
            log_probs, values = network(batch["observations"][rows], batch["masks"][rows])
            taken = log_probs.gather(1, batch["actions"][rows])[:, 0]
            ratio = (taken - batch["log_probs"][rows]).exp()
            clipped = ratio.clamp(1 - settings.clip, 1 + settings.clip)
            gain = torch.minimum(ratio * credit[rows], clipped * credit[rows]).mean()
            entropy = -(log_probs.softmax(1) * log_probs).sum(1).mean()
            value_loss = (values - returns[rows]).square().mean()
            loss: Any = value_loss - gain - settings.entropy * entropy
            optimizer.zero_grad()
            loss.backward()
            nn.utils.clip_grad_norm_(network.parameters(), 0.5)
            optimizer.step()


def train(settings: argparse.Namespace) -> Network:
    torch.manual_seed(settings.seed)
    torch.set_num_threads(settings.threads)
    torch.set_flush_denormal(True)  # Adam's averages for rare inputs would slow the CPU
    package = importlib.import_module(f"{settings.game}sim")
    envs = package.vector_env(settings.slots, threads=settings.threads)
    steps = envs.reset(seed=TRAINING_SEEDS + settings.seed)
    network = Network(steps.observations.shape[1], steps.masks.shape[1], settings.width)
    network.to(settings.device)
    optimizer = torch.optim.Adam(network.parameters(), eps=1e-5, fused=True)
    updates = settings.steps // (settings.slots * settings.rollout)
    for update in range(updates):
        optimizer.param_groups[0]["lr"] = settings.learning_rate * (1 - update / updates)
        batch, steps = play(network, envs, steps, settings)
        learn(network, optimizer, batch, settings)
        if (update + 1) % max(1, updates // 10) == 0:
            print(
                f"update {update + 1} of {updates}: {time.process_time():.0f} CPU seconds, "
                f"entropy {-batch['log_probs'].mean():.2f}, "
                f"value error {batch['advantages'].square().mean():.3f}",
                flush=True,
            )
    return network.cpu()


def load(folder: Path) -> Any:
    """The agent of a run's folder. It takes its likeliest action."""
    sizes, weights = torch.load(folder / WEIGHTS, weights_only=True)
    network = Network(*sizes)
    network.load_state_dict(weights)

    @torch.no_grad()
    def act(observations: np.ndarray, masks: np.ndarray) -> Any:
        return network(torch.tensor(observations), torch.tensor(masks))[0].argmax(1)

    return batched(act)


def main() -> None:
    settings, source = parse_arguments(), Path(__file__).read_bytes()
    settings.out.mkdir(parents=True, exist_ok=True)
    network = train(settings)
    (settings.out / "agent.py").write_bytes(source)
    torch.save((network.sizes, network.state_dict()), settings.out / WEIGHTS)
    spec = f"{settings.out / 'agent.py'}:agent"
    for field in ("random", "scripted"):
        found = arena(
            settings.game, [spec], against=field, deals=settings.deals, threads=settings.threads
        )
        wins = found.matchups[0].scores["all"].win_rate
        print(f"{spec} wins {wins.estimate:.1%} ({wins.low:.1%} to {wins.high:.1%}) among {field}")


if __name__ == "__main__":
    main()
elif (Path(__file__).parent / WEIGHTS).exists():  # this is the copy in a run's folder
    agent = load(Path(__file__).parent)
