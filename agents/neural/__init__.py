"""`neural`: trained networks, which play inside the compiled loop and need no PyTorch."""
