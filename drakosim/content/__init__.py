"""What is printed: the board, the cards and their names."""
