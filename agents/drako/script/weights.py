"""The weights and their defaults, which come from self-play. Only their ratios matter."""

from typing import Annotated, get_args

from simcore.inputs.errors import InputError
from simcore.native import I64, Record

_SCALE = 1000
_MOST_FOR_A_HEX = 100  # their sum must fit a lane of `ratings.Shortlists`
_OfAHex = Annotated[I64, "of a hex"]


class ScriptWeights(Record):
    """Held in thousandths: whole numbers are quicker to compare, and the same on any machine."""

    # What the dragon's cards are worth in its hand, by symbol.
    dragon_keep_move: Annotated[I64, 0.21]  # for each step
    dragon_keep_fly: Annotated[I64, 2.01]
    dragon_keep_bite: Annotated[I64, 0.55]  # for each wound
    dragon_keep_last_bite: Annotated[I64, 0.44]
    dragon_keep_fire: Annotated[I64, 0.87]  # for each wound
    dragon_keep_shield: Annotated[I64, 2.61]
    # Its attacks.
    dragon_hit_berserker: Annotated[I64, 1.14]  # for each wound
    dragon_hit_archer: Annotated[I64, 2.11]
    dragon_hit_hunter: Annotated[I64, 1.18]
    dragon_hit_sturdy: Annotated[I64, 0.11]  # times the victim's life
    dragon_hit_any: Annotated[I64, -0.74]  # for each victim
    dragon_kill: Annotated[I64, 6.07]
    dragon_attack_first: Annotated[I64, 0.42]  # with an action to follow
    dragon_attack_unshielded: Annotated[I64, 1.43]  # the dwarves hold one card at most
    # Where it stands.
    dragon_contact: Annotated[_OfAHex, -2.88]  # next to any dwarf
    dragon_contact_two: Annotated[_OfAHex, -1.87]
    dragon_contact_cards: Annotated[_OfAHex, -0.27]  # times the dwarves' hand
    dragon_contact_shielded: Annotated[_OfAHex, 0.57]
    dragon_contact_frail: Annotated[_OfAHex, -0.67]  # without armour
    dragon_near: Annotated[_OfAHex, -0.79]  # within two hexes of any dwarf
    dragon_near_two: Annotated[_OfAHex, -1.39]
    dragon_in_range: Annotated[_OfAHex, 0.14]  # within three hexes of one
    dragon_in_sight: Annotated[_OfAHex, -1.75]  # of the archer
    dragon_inner: Annotated[_OfAHex, -0.7]  # off the rim
    dragon_bite_next: Annotated[_OfAHex, 1.07]  # for each wound that the next action could deal
    dragon_fire_next: Annotated[_OfAHex, 0.87]
    dragon_bite_later: Annotated[_OfAHex, -0.52]  # likewise, next turn
    dragon_fire_later: Annotated[_OfAHex, -0.45]
    dragon_prey: Annotated[_OfAHex, -0.36]  # next to the weakest dwarf, with an action to follow
    dragon_move_first: Annotated[_OfAHex, -1.15]
    # Drawing.
    dragon_draw: Annotated[I64, 2.42]
    dragon_draw_held: Annotated[I64, -0.18]  # for each card in the hand
    dragon_draw_over: Annotated[I64, -0.94]  # for each card over the limit
    dragon_draw_first: Annotated[I64, -0.8]
    dragon_draw_contact: Annotated[I64, 0.66]  # next to a dwarf
    dragon_draw_unshielded: Annotated[I64, 0.72]
    dragon_draw_ahead: Annotated[I64, 2.14]  # for each card that it has more than the dwarves
    # Shielding, if these add up to more than the card is worth.
    dragon_block: Annotated[I64, 1.63]
    dragon_block_wound: Annotated[I64, 2.49]
    dragon_block_held: Annotated[I64, 0.39]
    dragon_block_life: Annotated[I64, -0.26]  # times its life
    dragon_block_last: Annotated[I64, -0.81]  # with its only shield
    # Escaping from the net, if these add up to more than 0.
    dragon_escape: Annotated[I64, 4.18]
    dragon_escape_contact: Annotated[I64, 2.27]  # for each adjacent dwarf
    dragon_escape_attack: Annotated[I64, -1.29]  # for each wound that it could deal instead
    dragon_escape_moves: Annotated[I64, -0.67]  # it holds a move or a flight that it could use
    dragon_escape_lame: Annotated[I64, 0.12]  # without legs and wings
    dragon_escape_held: Annotated[I64, 0.09]
    dragon_escape_threat: Annotated[I64, 0.33]  # times the dwarves' hand
    dragon_escape_hunter: Annotated[I64, -1.14]  # he lives

    # What the dwarves' cards are worth in their hand, by symbol.
    dwarf_keep_move: Annotated[I64, 0.31]  # for each step
    dwarf_keep_two_move: Annotated[I64, 1.97]
    dwarf_keep_axe: Annotated[I64, 2.17]  # for each wound
    dwarf_keep_last_axe: Annotated[I64, -0.1]
    dwarf_keep_two_axe: Annotated[I64, 4.0]
    dwarf_keep_crossbow: Annotated[I64, 1.32]
    dwarf_keep_net: Annotated[I64, 0.52]
    dwarf_keep_shield: Annotated[I64, 1.73]
    # Their attacks.
    dwarf_hit: Annotated[I64, 3.27]  # for each wound
    dwarf_hit_any: Annotated[I64, 1.8]
    dwarf_hit_crossbow: Annotated[I64, 0.4]
    dwarf_hit_netted: Annotated[I64, -0.9]
    dwarf_hit_late: Annotated[I64, 0.53]  # their deck is empty
    dwarf_hit_cards: Annotated[I64, 0.18]  # times the dragon's hand
    dwarf_kill: Annotated[I64, 1.58]
    # Where a dwarf stands.
    dwarf_contact: Annotated[_OfAHex, 0.6]  # as the first next to the dragon
    dwarf_contact_two: Annotated[_OfAHex, 1.14]
    dwarf_contact_three: Annotated[_OfAHex, -0.26]
    dwarf_contact_pinned: Annotated[_OfAHex, 1.44]  # the dragon is netted or has no legs
    dwarf_contact_life: Annotated[_OfAHex, 0.37]  # times his life
    dwarf_contact_hunter: Annotated[_OfAHex, -0.47]
    dwarf_contact_archer: Annotated[_OfAHex, -1.06]
    dwarf_contact_cards: Annotated[_OfAHex, -0.16]  # times the dragon's hand
    dwarf_contact_blows: Annotated[_OfAHex, 0.32]  # for each axe card in their hand
    dwarf_near: Annotated[_OfAHex, 0.95]  # within two hexes
    dwarf_near_first: Annotated[_OfAHex, 0.86]  # with an action to follow
    dwarf_in_range: Annotated[_OfAHex, 0.68]  # within three hexes
    dwarf_in_line: Annotated[_OfAHex, -0.14]  # of the dragon's fire
    dwarf_same_line: Annotated[_OfAHex, -0.61]  # as another dwarf
    dwarf_inner: Annotated[_OfAHex, -0.75]  # off the rim
    dwarf_together: Annotated[_OfAHex, -0.85]  # next to another dwarf
    dwarf_aim: Annotated[_OfAHex, 0.58]  # the archer has the dragon in sight
    dwarf_axe_next: Annotated[_OfAHex, 1.79]  # for each wound that the next action could deal
    dwarf_two_axe_next: Annotated[_OfAHex, 2.83]
    dwarf_crossbow_next: Annotated[_OfAHex, 0.46]
    dwarf_axe_later: Annotated[_OfAHex, -0.4]  # likewise, next turn
    dwarf_two_axe_later: Annotated[_OfAHex, 0.16]
    dwarf_crossbow_later: Annotated[_OfAHex, 0.37]
    # Drawing.
    dwarf_draw: Annotated[I64, 2.68]
    dwarf_draw_held: Annotated[I64, -0.26]
    dwarf_draw_over: Annotated[I64, -3.84]
    dwarf_draw_first: Annotated[I64, 0.08]
    dwarf_draw_contact: Annotated[I64, 0.85]  # next to the dragon
    dwarf_draw_unarmed: Annotated[I64, 0.55]
    # Shielding, if these add up to more than the card is worth.
    dwarf_block: Annotated[I64, -0.81]
    dwarf_block_wound: Annotated[I64, 2.13]
    dwarf_block_death: Annotated[I64, 5.87]
    dwarf_block_held: Annotated[I64, -0.43]
    dwarf_block_life: Annotated[I64, -0.43]  # times the victim's life
    dwarf_block_berserker: Annotated[I64, -0.44]
    dwarf_block_cards: Annotated[I64, 1.08]  # for each ten that they have left
    # The net.
    dwarf_net: Annotated[I64, 2.07]
    dwarf_net_contact: Annotated[I64, 2.39]  # for each adjacent dwarf
    dwarf_net_attack: Annotated[I64, -0.14]  # for each axe card in their hand
    dwarf_net_first: Annotated[I64, 0.54]
    dwarf_net_lame: Annotated[I64, -1.58]  # the dragon has no legs and no wings
    # Fury, before their last action, if these add up to more than 0.
    dwarf_fury: Annotated[I64, -8.45]
    dwarf_fury_attack: Annotated[I64, 1.89]  # for each wound that two cards could deal now
    dwarf_fury_second: Annotated[I64, 2.85]  # and for each by the weaker of those two cards
    dwarf_fury_kill: Annotated[I64, 2.08]  # that would be enough
    dwarf_fury_life: Annotated[I64, -0.25]  # times the berserker's life
    dwarf_fury_fatal: Annotated[I64, -4.58]
    dwarf_fury_pinned: Annotated[I64, 4.21]
    # Placing a wound: what a part is worth, for each wound that it takes to destroy.
    dwarf_wound_legs: Annotated[I64, 0.42]  # for each card that needs the part
    dwarf_wound_fire: Annotated[I64, 0.2]
    dwarf_wound_wings: Annotated[I64, 2.23]

    def __init__(self, **weights: float) -> None:
        for name, value in weights.items():
            if name in OF_HEXES and abs(value) > _MOST_FOR_A_HEX:
                raise InputError(f"the weight {name} must be within ±{_MOST_FOR_A_HEX}")
        super().__init__(**{name: round(value * _SCALE) for name, value in weights.items()})


DEFAULTS = {name: get_args(kind)[-1] for name, kind in ScriptWeights.__annotations__.items()}
OF_HEXES = {
    name for name, kind in ScriptWeights.__annotations__.items() if "of a hex" in get_args(kind)
}
