"""What is printed: cards, characters, faces and names."""
