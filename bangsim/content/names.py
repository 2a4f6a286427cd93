"""The names of events and roles by id: in English, then as in the post."""

from collections.abc import Mapping

from bangsim.content.event_cards import EVENT_SPECS

EVENT_NAMES = {spec.id: spec.names for spec in EVENT_SPECS}
ROLE_NAMES = {
    "colony": ("Colony", "殖民地"),
    "zeon": ("Zeon", "吉翁殘黨"),
    "federation": ("Federation", "連邦軍"),
    "cima": ("Cima", "西瑪艦隊"),
}


def aliases(names: Mapping[str, tuple[str, ...]]) -> dict[str, str]:
    """Each name's id, so that users may type either."""
    return {name: id for id, known_as in names.items() for name in known_as}
