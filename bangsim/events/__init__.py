"""What happened: the kinds of event, and how each is logged and counted."""
