"""All that the built-in players know of BANG!."""

DEFAULT_AGENT = "neural"
