"""All that the built-in players know of Drako."""

DEFAULT_AGENT = "neural"
