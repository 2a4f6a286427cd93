"""What a game is. This package knows no game and no agent."""
