"""The script's weights, each with its default. Values are counted in cards."""

from typing import Annotated

from simcore.native import F64, Record


class ScriptWeights(Record):
    # Evidence: what a player's deeds add to the log-odds that he has a role and is no Zeon.
    federation_harms_colony: Annotated[F64, 16.74]
    federation_harms_suspects: Annotated[F64, -12.82]
    federation_harms_others: Annotated[F64, -1.15]
    federation_spares_colony: Annotated[F64, -4.43]
    cima_harms_colony: Annotated[F64, 0.71]
    cima_harms_suspects: Annotated[F64, -3.09]
    cima_harms_others: Annotated[F64, 1.41]
    cima_spares_colony: Annotated[F64, -0.67]

    # Enmity: what another's loss is worth to a role. It is 1 between Federation and Colony side.
    colony_to_self: Annotated[F64, -1.67]
    colony_to_zeon: Annotated[F64, -1.17]
    colony_to_cima: Annotated[F64, -0.22]
    zeon_to_self: Annotated[F64, -1.3]
    zeon_to_colony: Annotated[F64, -1.99]
    zeon_to_zeon: Annotated[F64, -1.22]
    zeon_to_cima: Annotated[F64, 0.09]
    loyal_to_last_cima: Annotated[F64, 1.77]  # once the Federation is dead
    federation_to_self: Annotated[F64, -1.26]
    federation_to_colony: Annotated[F64, 2.18]
    federation_to_zeon: Annotated[F64, 0.38]
    federation_to_federation: Annotated[F64, -1.34]
    federation_to_cima: Annotated[F64, 0.1]
    cima_to_self: Annotated[F64, -4.48]
    cima_to_weak_colony: Annotated[F64, -1.01]  # below 3 life
    cima_to_colony: Annotated[F64, -1.39]
    cima_to_colony_late: Annotated[F64, 0.19]  # once the Federation is dead
    cima_to_others: Annotated[F64, 0.0]
    cima_lean: Annotated[F64, -0.45]  # more against the Federation, and as much less against Zeon
    cima_lean_per_player: Annotated[F64, 0.79]  # for each that the Federation has more than Zeon
    cima_lean_per_life: Annotated[F64, -0.22]  # of the Colony's, above 3

    # Stakes.
    life: Annotated[F64, 0.78]
    low_life: Annotated[F64, 2.15]  # more, divided by the life that he has
    kill: Annotated[F64, 0.58]
    colony_kill: Annotated[F64, 11.2]
    spent_answer: Annotated[F64, 0.33]  # the card that stops a hit
    own_card: Annotated[F64, 1.33]  # a card gained, beside an enemy's card lost
    lost_turn: Annotated[F64, 2.3]
    first_pick: Annotated[F64, 1.38]  # of a la_vie_en_rose
    later_pick: Annotated[F64, 0.52]
    nuke_daring: Annotated[F64, 0.0]
    thrift: Annotated[F64, 0.6]  # the share of its worth that a card must earn to be played
    dodge_thrift: Annotated[F64, 0.58]  # likewise, if it could serve as a dodge
    green_thrift: Annotated[F64, 0.45]  # what a green card on the table must earn
    dodges_per_card: Annotated[F64, 0.22]  # in the unseen part of a hand
    bangs_per_card: Annotated[F64, 0.38]

    # What a card is worth in the hand.
    worth_bang: Annotated[F64, 1.42]
    worth_attack: Annotated[F64, 0.72]
    worth_dodge: Annotated[F64, 0.27]
    worth_heal: Annotated[F64, 0.53]
    worth_take: Annotated[F64, 2.41]
    worth_destroy: Annotated[F64, 1.47]
    worth_duel: Annotated[F64, 2.04]
    worth_sweep: Annotated[F64, 1.4]
    worth_draw: Annotated[F64, 1.47]  # for each card drawn
    worth_share: Annotated[F64, 0.3]
    worth_jail: Annotated[F64, 0.22]
    worth_minor: Annotated[F64, 0.65]  # hangar, rescue
    worth_junk: Annotated[F64, 0.05]
    worth_in_danger: Annotated[F64, 2.44]  # more for a dodge or a heal, divided by the life
    worth_of_spare: Annotated[F64, 0.35]  # a factor, for a second bang or dodge

    # What a card is worth on the table.
    worth_gun: Annotated[F64, 0.34]
    worth_range: Annotated[F64, 0.18]
    worth_cover: Annotated[F64, 1.94]
    worth_farther: Annotated[F64, 3.1]
    worth_nearer: Annotated[F64, 1.05]
    worth_reaching_colony: Annotated[F64, 0.95]  # more, for the card that decides it
    worth_point_blank: Annotated[F64, 0.97]

    # Abilities.
    heero_keeps_life: Annotated[F64, 2.0]  # as the Colony, one more
    shiro_keeps_life: Annotated[F64, 3.0]  # likewise
    haro_pays: Annotated[F64, 0.44]  # beyond what the sharing is worth
    zechs_pays: Annotated[F64, 3.76]  # at most
    layzner_takes: Annotated[F64, 0.96]  # at least
    kira_takes: Annotated[F64, 1.83]
    lucette_pays: Annotated[F64, 0.32]  # for each card, as a share of the life's worth


DEFAULTS: dict[str, float] = {
    name: kind.__metadata__[-1] for name, kind in ScriptWeights.__annotations__.items()
}
