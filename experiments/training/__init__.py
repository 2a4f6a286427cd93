"""`train`: masked PPO for any game. Only `model` and `trainer` import PyTorch."""
