"""What a side knows: its view and its observation."""
