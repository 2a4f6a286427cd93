"""The weights and their defaults. A wound dealt is worth about 1."""

from typing import Annotated, get_args

from simcore.native import I64, Record

_SCALE = 1000


class Weights(Record):
    """Held in thousandths: whole numbers are quicker to compare, and the same on any machine."""

    # What the dragon's cards are worth in its hand, by symbol.
    dragon_keep_move: Annotated[I64, 0.12]  # for each step
    dragon_keep_fly: Annotated[I64, 1.33]
    dragon_keep_bite: Annotated[I64, 0.34]  # for each wound
    dragon_keep_last_bite: Annotated[I64, 0.36]
    dragon_keep_fire: Annotated[I64, 0.47]  # for each wound
    dragon_keep_shield: Annotated[I64, 1.6]
    # Its attacks.
    dragon_hit_berserker: Annotated[I64, 0.91]  # for each wound
    dragon_hit_archer: Annotated[I64, 1.73]
    dragon_hit_hunter: Annotated[I64, 1.19]
    dragon_hit_sturdy: Annotated[I64, 0.05]  # times the victim's life
    dragon_hit_any: Annotated[I64, -0.83]  # for each victim
    dragon_kill: Annotated[I64, 4.22]
    dragon_attack_first: Annotated[I64, 0.33]  # with an action to follow
    dragon_attack_unshielded: Annotated[I64, 0.96]  # the dwarves hold one card at most
    # Where it stands.
    dragon_contact: Annotated[I64, -1.85]  # next to any dwarf
    dragon_contact_two: Annotated[I64, -2.15]
    dragon_contact_cards: Annotated[I64, -0.46]  # times the dwarves' hand
    dragon_contact_shielded: Annotated[I64, 0.43]
    dragon_contact_frail: Annotated[I64, -0.39]  # without armour
    dragon_near: Annotated[I64, -0.83]  # two hexes from any dwarf
    dragon_near_two: Annotated[I64, -1.71]
    dragon_in_sight: Annotated[I64, -0.74]  # of the archer
    dragon_inner: Annotated[I64, -0.64]  # off the rim
    dragon_bite_next: Annotated[I64, 1.03]  # for each wound that the next action could deal
    dragon_fire_next: Annotated[I64, -0.18]
    dragon_bite_later: Annotated[I64, -0.56]  # likewise, next turn
    dragon_fire_later: Annotated[I64, -0.45]
    dragon_prey: Annotated[I64, 0.34]  # next to the weakest dwarf, with an action to follow
    dragon_move_first: Annotated[I64, -0.61]
    # Drawing.
    dragon_draw: Annotated[I64, 1.47]
    dragon_draw_held: Annotated[I64, 0.01]  # for each card in the hand
    dragon_draw_over: Annotated[I64, -0.99]  # for each card over the limit
    dragon_draw_first: Annotated[I64, -0.06]
    dragon_draw_unshielded: Annotated[I64, 0.69]
    dragon_draw_ahead: Annotated[I64, 1.82]  # for each card that it has more than the dwarves
    # Shielding, if these add up to more than the card is worth.
    dragon_block: Annotated[I64, 0.78]
    dragon_block_wound: Annotated[I64, 1.12]
    dragon_block_held: Annotated[I64, 0.24]
    dragon_block_last: Annotated[I64, -0.18]  # with its only shield
    # Escaping from the net, if these add up to more than 0.
    dragon_escape: Annotated[I64, 3.48]
    dragon_escape_contact: Annotated[I64, 0.38]  # for each adjacent dwarf
    dragon_escape_attack: Annotated[I64, -0.25]  # for each wound that it could deal instead
    dragon_escape_moves: Annotated[I64, 0.35]  # it holds a move or a flight that it could use
    dragon_escape_lame: Annotated[I64, -0.35]  # without legs and wings
    dragon_escape_held: Annotated[I64, -0.05]
    dragon_escape_threat: Annotated[I64, 0.1]  # times the dwarves' hand
    dragon_escape_hunter: Annotated[I64, 0.62]  # he lives

    # What the dwarves' cards are worth in their hand, by symbol.
    dwarf_keep_move: Annotated[I64, 0.22]  # for each step
    dwarf_keep_two_move: Annotated[I64, 1.31]
    dwarf_keep_axe: Annotated[I64, 1.58]  # for each wound
    dwarf_keep_last_axe: Annotated[I64, -0.06]
    dwarf_keep_two_axe: Annotated[I64, 2.83]
    dwarf_keep_crossbow: Annotated[I64, 0.98]
    dwarf_keep_net: Annotated[I64, 0.18]
    dwarf_keep_shield: Annotated[I64, 1.49]
    # Their attacks.
    dwarf_hit: Annotated[I64, 2.48]  # for each wound
    dwarf_hit_any: Annotated[I64, 0.91]
    dwarf_hit_crossbow: Annotated[I64, 0.78]
    dwarf_hit_netted: Annotated[I64, -0.52]
    dwarf_kill: Annotated[I64, 2.08]
    # Where a dwarf stands.
    dwarf_contact: Annotated[I64, 0.97]  # as the first next to the dragon
    dwarf_contact_two: Annotated[I64, 0.83]
    dwarf_contact_three: Annotated[I64, -0.06]
    dwarf_contact_pinned: Annotated[I64, 0.78]  # the dragon is netted or has no legs
    dwarf_contact_life: Annotated[I64, 0.24]  # times his life
    dwarf_contact_hunter: Annotated[I64, -0.02]
    dwarf_contact_archer: Annotated[I64, -0.25]
    dwarf_contact_cards: Annotated[I64, -0.08]  # times the dragon's hand
    dwarf_near: Annotated[I64, 0.49]  # two hexes away
    dwarf_in_line: Annotated[I64, -0.41]  # of the dragon's fire
    dwarf_same_line: Annotated[I64, -0.53]  # as another dwarf
    dwarf_inner: Annotated[I64, -0.38]  # off the rim
    dwarf_together: Annotated[I64, -0.43]  # next to another dwarf
    dwarf_aim: Annotated[I64, 0.24]  # the archer has the dragon in sight
    dwarf_axe_next: Annotated[I64, 1.34]  # for each wound that the next action could deal
    dwarf_two_axe_next: Annotated[I64, 2.09]
    dwarf_crossbow_next: Annotated[I64, 1.19]
    dwarf_axe_later: Annotated[I64, -0.2]  # likewise, next turn
    dwarf_two_axe_later: Annotated[I64, 0.22]
    dwarf_crossbow_later: Annotated[I64, 0.29]
    # Drawing.
    dwarf_draw: Annotated[I64, 2.04]
    dwarf_draw_held: Annotated[I64, -0.27]
    dwarf_draw_over: Annotated[I64, -2.77]
    dwarf_draw_first: Annotated[I64, 0.05]
    dwarf_draw_unarmed: Annotated[I64, 0.42]
    # Shielding, if these add up to more than the card is worth.
    dwarf_block: Annotated[I64, -0.53]
    dwarf_block_wound: Annotated[I64, 1.0]
    dwarf_block_death: Annotated[I64, 4.56]
    dwarf_block_held: Annotated[I64, -0.25]
    dwarf_block_life: Annotated[I64, -0.24]  # times the victim's life
    dwarf_block_berserker: Annotated[I64, -0.4]
    dwarf_block_cards: Annotated[I64, 0.9]  # for each ten that they have left
    # The net.
    dwarf_net: Annotated[I64, 0.99]
    dwarf_net_contact: Annotated[I64, 1.54]  # for each adjacent dwarf
    dwarf_net_attack: Annotated[I64, -0.05]  # for each axe card in their hand
    dwarf_net_first: Annotated[I64, 0.36]
    dwarf_net_lame: Annotated[I64, -2.53]  # the dragon has no legs and no wings
    # Fury, before their last action, if these add up to more than 0.
    dwarf_fury: Annotated[I64, -4.39]
    dwarf_fury_attack: Annotated[I64, 1.57]  # for each wound that two cards could deal now
    dwarf_fury_second: Annotated[I64, 1.47]  # and for each by the weaker of those two cards
    dwarf_fury_kill: Annotated[I64, 3.12]  # that would be enough
    dwarf_fury_life: Annotated[I64, -0.2]  # times the berserker's life
    dwarf_fury_fatal: Annotated[I64, -2.08]
    dwarf_fury_pinned: Annotated[I64, 2.32]
    # Placing a wound: what a part is worth, for each wound that it takes to destroy.
    dwarf_wound_legs: Annotated[I64, 0.28]  # for each card that needs the part
    dwarf_wound_fire: Annotated[I64, -0.15]
    dwarf_wound_wings: Annotated[I64, 2.32]

    def __init__(self, **weights: float) -> None:
        super().__init__(**{name: round(value * _SCALE) for name, value in weights.items()})


DEFAULTS = {name: get_args(kind)[-1] for name, kind in Weights.__annotations__.items()}
