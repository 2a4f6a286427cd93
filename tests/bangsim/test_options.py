"""The deal, and every option but the faces."""

from collections import Counter

import numpy as np
import pytest

import bangsim
from simcore.inputs.errors import InputError
from tests.bangsim.deck import ADVANCED, BASIC, FROM_0083, GUESTS, THREE_LIFE, counts
from tests.bangsim.table import CARD_IDS, EMPTY, seat, start, table, turn_start


def dealt(key, seed=0, **options):
    """What each seat was dealt, before anybody acts."""
    events = start(seed=seed, **options).events(key)
    return [event[key] for event in events]


def characters_in(**options):
    return {each for seed in range(24) for each in dealt("character", seed, **options)}


def test_the_default_is_7_players_with_the_basic_rules():
    game = start()
    assert (len(game.env.possible_agents), game.events("event")) == (7, [])
    assert counts() == BASIC


@pytest.mark.parametrize(
    ("players", "zeon", "federation", "cima"),
    [(4, 0, 2, 1), (5, 1, 2, 1), (6, 1, 3, 1), (7, 2, 3, 1), (8, 2, 3, 2)],
)
def test_the_roles_by_number_of_players(players, zeon, federation, cima):
    expected = Counter(colony=1, zeon=zeon, federation=federation, cima=cima)
    assert Counter(dealt("role", num_players=players)) == expected


def test_roles_are_dealt_to_random_seats_and_the_colony_begins():
    games = [start(seed=seed, num_players=4, character_pool=["none"]) for seed in range(24)]
    assert {game.decider for game in games} == {0, 1, 2, 3}
    assert {game.position["seats"][game.decider]["role"] for game in games} == {"colony"}


@pytest.mark.parametrize(
    ("reveal", "viewer", "known"),
    [
        ("none", 1, [0, 1]),
        ("none", 0, [0]),
        ("none", 4, [0, 4]),
        ("team", 1, [0, 1, 2, 5]),
        ("team", 0, [0, 4, 6]),
        ("team", 4, [0, 4, 6]),
        ("team", 3, [0, 3]),
        ("all", 3, list(range(8))),
    ],
)
def test_reveal_roles_says_whose_roles_a_player_knows(reveal, viewer, known):
    game = table(players=8, reveal_roles=reveal)
    seats = game.env.position(f"player_{viewer}")["seats"]
    assert [index for index, each in enumerate(seats) if each["role"]] == known
    assert [event["seat"] for event in game.events("role", viewer) if event["role"]] == known


@pytest.mark.parametrize("character", ["none", *FROM_0083, *GUESTS])
def test_each_player_starts_with_his_characters_life_and_as_many_cards(character):
    game = start(num_players=4, characters=[character] * 2, roles=["colony"])
    life, log = 3 if character in THREE_LIFE else 4, game.env.log()
    deal = log[: [event["event"] for event in log].index("round")]
    drawn = Counter(event["seat"] for event in deal if event["event"] == "draw")
    assert game.lives[:2] == [drawn[0], drawn[1]] == [life + 1, life]


def test_basic_deals_the_16_of_0083_and_nobody_twice():
    assert characters_in(num_players=8) == set(FROM_0083)
    assert len(set(dealt("character", num_players=8))) == 8


def test_full_has_121_cards_34_characters_and_events():
    assert counts(ruleset="full") == BASIC | ADVANCED
    assert (sum(BASIC.values()), sum(ADVANCED.values())) == (97, 24)
    assert characters_in(num_players=8, ruleset="full") == {*FROM_0083, *GUESTS}
    assert len(start(ruleset="full").events("event")) == 1


@pytest.mark.parametrize(("ruleset", "on"), [("basic", True), ("full", False)])
def test_each_part_of_full_can_be_switched_by_itself(ruleset, on):
    assert ("shield" in counts(ruleset=ruleset, advanced_cards=on)) == on
    assert bool(start(ruleset=ruleset, events=on).events("event")) == on
    characters = {*dealt("character", 0, ruleset=ruleset, guest_characters=on, num_players=8)}
    characters |= {*dealt("character", 1, ruleset=ruleset, guest_characters=on, num_players=8)}
    assert bool(characters & set(GUESTS)) == on


@pytest.mark.parametrize(("players", "jails"), [(4, 1), (5, 2), (6, 3), (8, 3)])
def test_small_tables_have_fewer_jails_unless_all_jails(players, jails):
    assert counts(num_players=players)["jail"] == jails
    assert counts(num_players=players, all_jails=True)["jail"] == 3


@pytest.mark.parametrize(
    ("ranks", "face", "life"),
    [(["A", "K"], "SA", 2), (["A", "K"], "S5", 5), (["A"], "HA", 5), ([], "S5", 5)],
)
def test_nuke_ranks(ranks, face, life):
    assert turn_start(seat(table="nuke"), deck=f"rob:{face}", nuke_ranks=ranks).lives[0] == life


@pytest.mark.parametrize("ranks", [range(2, 5), {2, 3, 4}, ("2", 3, 4, 4), np.arange(2, 5)])
def test_nuke_ranks_is_any_set(ranks):
    for face, life in (("S2", 2), ("S4", 2), ("S5", 5)):
        game = turn_start(seat(table="nuke"), deck=f"rob:{face}", nuke_ranks=ranks)
        assert game.lives[0] == life


@pytest.mark.parametrize(("damage", "life"), [(0, 5), (4, 1), (20, 0)])
def test_nuke_damage(damage, life):
    game = turn_start(seat("mora", table="nuke"), deck="rob:S5", nuke_damage=damage)
    assert (game.lives[0], game.laid(0), game.laid(1)) == (life, "", "")


def test_point_blank_is_gun_puts_it_in_the_gun_slot_with_range_1():
    game = table(seat(hand="point_blank gun_2 bang", table="gun_3"), point_blank_is_gun=True)
    assert (game.do("point_blank").laid(0), game.targets("bang")) == ("point_blank", [0, 1, 4])
    assert game.do("gun_2").discard == "gun_3 point_blank"


@pytest.mark.parametrize("card", ["bang", "melee", "table:team_08"])
def test_self_attack_off(card):
    user = seat(hand="bang melee", table="team_08")
    assert table(user, self_attack=False).targets(card) == [1, 4]


def test_without_self_attack_a_bang_needs_somebody_in_range():
    far = seat(table="terrain")
    assert table(seat(hand="bang"), far, EMPTY, EMPTY, far, self_attack=False).legal == ["pass"]


@pytest.mark.parametrize("bonus", [0, 3])
def test_colony_bonus(bonus):
    game = start(roles=["colony"], characters=["none"], colony_bonus=bonus)
    assert (game.lives[0], game.hand_sizes[0]) == (4 + bonus, 4 + bonus + 2)


@pytest.mark.parametrize("bounty", [0, 5])
def test_bounty(bounty):
    game = table(seat(hand="bang"), seat(life=1), bounty=bounty)
    assert game.do("bang @1").hand_sizes[0] == bounty


@pytest.mark.parametrize(
    "roles", [[None, "cima", "dealt", "colony"], {1: "cima", "player_3": "殖民地"}]
)
def test_roles_may_be_fixed_for_some_seats(roles):
    deals = [dealt("role", seed, roles=roles, num_players=5) for seed in range(12)]
    assert {(each[1], each[3]) for each in deals} == {("cima", "colony")}
    assert {each[0] for each in deals} == {"federation", "zeon"}


def test_roles_fixed_for_all_seats_need_not_be_the_usual_ones():
    roles = ["zeon", "zeon", "colony", "cima"]
    assert dealt("role", roles=roles, num_players=4) == roles


def test_a_fixed_character_is_not_dealt_again_and_may_be_a_guest():
    pool = ["gato", "bete", "adel", "mora"]
    for seed in range(4):
        got = dealt(
            "character", seed, num_players=5, characters={1: "gato", 2: "kira"}, character_pool=pool
        )
        assert (got[1:3], sorted(got)) == (["gato", "kira"], sorted([*pool, "kira"]))


def test_none_in_the_pool_fills_the_seats_left_over():
    got = dealt("character", num_players=4, character_pool=["gato", "none"])
    assert sorted(got) == ["gato", "none", "none", "none"]


@pytest.mark.parametrize(
    "role_counts", [{"federation": 4, "zeon": 2}, {"federation": 4, "cima": 0}]
)
def test_role_counts_names_all_roles_or_only_those_that_change(role_counts):
    expected = Counter(colony=1, zeon=2, federation=4)
    assert Counter(dealt("role", role_counts=role_counts)) == expected


def test_card_counts_overrides_the_ruleset_up_to_160_cards():
    changes = {"bang": 60, "missed": 41, "nuke": 0, "shield": 6}
    assert counts(card_counts=changes) == Counter(BASIC | changes)
    assert sum((BASIC | changes).values()) == 160


def test_character_life():
    game = start(roles=["colony"], characters=["bete", "gato"], character_life={"gato": 7})
    assert (game.lives[:2], game.hand_sizes[1]) == ([5, 7], 7)


def test_at_max_decisions_the_game_is_truncated_and_nobody_wins():
    game = table(max_decisions=3).do("pass pass")
    assert not any(game.env.truncations.values())
    game.do("pass")
    assert all(game.env.truncations.values())
    assert not any(game.env.terminations.values())
    assert (game.result, set(game.env.rewards.values())) == ((None, []), {0})


def test_a_win_on_the_last_decision_stands():
    game = table(seat(hand="bang", life=1), max_decisions=2).do("bang @0")
    assert game.env.winner == "federation"


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"num_players": 3}, "num_players.*4 to 8"),
        ({"num_players": 9}, "num_players.*4 to 8"),
        ({"num_players": "7"}, "num_players"),
        ({"num_player": 7}, "did you mean 'num_players'"),
        ({"ruleset": "ful"}, "did you mean 'full'"),
        ({"events": 1}, "events.*true or false"),
        ({"faces": "evn"}, "did you mean 'even'"),
        ({"faces": {"nuke": "S2"}}, "1 for nuke, which has 2"),
        ({"faces": {"nuke": "S2 X3"}}, "'X3' is not a face"),
        ({"faces": {"nuke": 5}}, "nuke needs a list"),
        ({"faces": {"colony_approach": "D2 D3 H4"}}, "must be a diamond"),
        ({"nuke_ranks": [0]}, "0 is not a rank"),
        ({"nuke_ranks": 5}, "nuke_ranks"),
        ({"nuke_damage": -1}, "nuke_damage.*0 to 20"),
        ({"colony_bonus": 9}, "colony_bonus.*0 to 8"),
        ({"bounty": 1.5}, "bounty"),
        ({"roles": ["sheriff"]}, "unknown role 'sheriff'"),
        ({"roles": ["colony", "colony"]}, "2 seats have the role colony"),
        ({"roles": ["zeon"] * 7}, "one colony"),
        ({"roles": ["colony"] + ["zeon"] * 6}, "at least one enemy"),
        ({"roles": {7: "cima"}}, "8 seats, of 7 players"),
        ({"roles": {-1: "cima"}}, "a seat must be"),
        ({"roles": {0: "cima", "player_0": "zeon"}}, "a seat is given twice"),
        ({"characters": ["gatto"]}, "did you mean 'gato'"),
        ({"characters": "gato"}, "characters"),
        ({"role_counts": {"cima": 5}}, "there are 7 players"),
        ({"role_counts": {"colony": 2, "zeon": 1}}, "one colony"),
        ({"character_pool": ["gato"]}, "7 seats need a character, but 1"),
        ({"reveal_roles": "some"}, "reveal_roles.*none, team, all"),
        ({"card_counts": {"bang": 61}}, "bang.*0 to 60"),
        ({"card_counts": {"bang": 60, "missed": 46}}, "161 cards"),
        ({"card_counts": dict.fromkeys(CARD_IDS, 0)}, "0 cards"),
        ({"card_counts": {"rob": 1, "搶劫": 2}}, "given twice"),
        ({"event_counts": {"titans": 11}}, "titans.*0 to 10"),
        ({"character_life": {"gato": 0}}, "gato.*1 to 12"),
        ({"max_decisions": 0}, "max_decisions"),
    ],
)
def test_an_impossible_option_is_refused_in_one_line(options, message):
    with pytest.raises(InputError, match=message) as refusal:
        bangsim.env(**options)
    assert "\n" not in str(refusal.value)
