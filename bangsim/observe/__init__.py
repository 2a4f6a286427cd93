"""What a seat knows: its view, its observation, and the tables that fit them."""
