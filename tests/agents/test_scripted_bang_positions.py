"""Tables at which the right move is plain."""

import pytest

from bangsim.game import GAME
from simcore.play.match import Match
from simcore.setup import Setup
from tablesim.agents import make_agent

ROLES = ["colony", "zeon", "federation", "cima", "federation", "zeon", "federation"]
COLONY, ZEON, FEDERATION, CIMA = range(4)
DEAD = {"life": 0}
SCRIPTED = make_agent("scripted")


def table(turn, seats, phase="play", options=None, **more):
    """Seven players without abilities and with open roles, but for what `seats` says."""
    everybody = [
        {"role": role, "character": "none"} | seats.get(seat, {}) for seat, role in enumerate(ROLES)
    ]
    position = {"seats": everybody, "turn": turn, "phase": phase} | more
    options = {"ruleset": "full", "events": False, "reveal_roles": "all"} | (options or {})
    return Match(Setup(GAME, options, position), 0)


def moves(match, count):
    """The script's next actions. `at:<seat>` is a target."""
    made = []
    for _ in range(count):
        action = SCRIPTED.decide(match)
        name = match.setup.action_names[action]
        if name.startswith("seat:"):
            name = f"at:{(match.decider + int(name[5:])) % len(ROLES)}"
        made.append(name)
        match.step(action)
    return made


def expect(match, *wanted):
    assert moves(match, len(wanted)) == list(wanted)


def attacked(defender, attacker=None, others=None, **more):
    """Seat 6, of the Federation, has played a bang at the Colony."""
    seats = {COLONY: defender, 6: {"hand": ["bang:C4"]} | (attacker or {})} | (others or {})
    match = table(6, seats, **more)
    match.step("card:bang")
    match.step("seat:1")
    return match


def armed(*hand, **more):
    return {"hand": list(hand), "table": ["gun_5"]} | more


HIDDEN = {"reveal_roles": "none"}
NO_FEDERATION = {2: DEAD, 4: DEAD, 6: DEAD}


# Each role's goal.


def test_the_federation_goes_for_the_colony():
    expect(table(FEDERATION, {FEDERATION: armed("bang")}), "card:bang", "at:0")


@pytest.mark.parametrize("me", [COLONY, ZEON])
def test_the_loyal_shoot_whoever_harmed_the_colony(me):
    match = table(me, {me: armed("bang"), 4: {"harmed": [2]}}, options=HIDDEN)
    expect(match, "card:bang", "at:4")


def test_the_colony_spares_a_dying_player_who_fought_its_enemy():
    friend = {"life": 1, "harmed": [0, 0, 0, 0, 3]}
    seats = {COLONY: {"hand": ["bang"]}, 1: friend, 4: {"harmed": [2]}, 6: {"table": ["terrain"]}}
    expect(table(COLONY, seats, options=HIDDEN), "pass")


def test_the_roles_of_the_dead_tell_who_is_left():
    seats = {COLONY: armed("bang"), 1: DEAD, 3: DEAD, 5: DEAD, 4: {"life": 1}}
    expect(table(COLONY, seats, options=HIDDEN), "card:bang", "at:4")
    seats = {COLONY: armed("bang"), 2: DEAD, 3: DEAD, 4: DEAD, 6: {"harmed": [1]}, 5: {"life": 1}}
    expect(table(COLONY, seats, options=HIDDEN), "card:bang", "at:6")


@pytest.mark.parametrize("me", [ZEON, CIMA])
@pytest.mark.parametrize("card", ["full_salvo", "colony_approach"])
def test_no_sweep_while_it_could_kill_the_colony(me, card):
    expect(table(me, {me: {"hand": [card]}, COLONY: {"life": 1}}), "pass")


def test_cima_keeps_the_colony_alive_while_a_zeon_lives():
    seats = NO_FEDERATION | {CIMA: armed("bang"), COLONY: {"life": 1}, 5: DEAD}
    expect(table(CIMA, seats), "card:bang", "at:1")


def test_cima_kills_the_colony_last():
    seats = NO_FEDERATION | {CIMA: armed("bang"), COLONY: {"life": 1}, 1: DEAD, 5: DEAD}
    match = table(CIMA, seats)
    moves(match, 2)
    assert match.winner == "cima"


def test_cima_fights_the_stronger_side():
    expect(
        table(CIMA, {CIMA: armed("bang"), 2: DEAD, 4: DEAD, 5: {"life": 2}}), "card:bang", "at:5"
    )
    seats = {CIMA: armed("bang"), COLONY: {"life": 2}, 1: DEAD, 6: {"life": 2}}
    expect(table(CIMA, seats), "card:bang", "at:6")


# Cards.


def test_it_draws_and_arms_before_it_shoots():
    match = table(FEDERATION, {2: {"hand": ["bang", "gun_2", "supply_2"]}}, deck=["missed"] * 2)
    expect(match, "card:supply_2", "card:gun_2", "card:bang", "at:0")


def test_it_keeps_the_better_gun():
    expect(table(ZEON, {ZEON: {"hand": ["gun_2"], "table": ["gun_4"]}}), "pass")


def test_point_blank_replaces_no_better_gun():
    seats = {ZEON: armed("point_blank")}
    expect(table(ZEON, seats), "card:point_blank")
    expect(table(ZEON, seats, options={"point_blank_is_gun": True}), "pass")


def test_it_repairs_only_when_hurt():
    expect(table(ZEON, {ZEON: {"hand": ["repair"]}}), "pass")
    expect(table(ZEON, {ZEON: {"hand": ["repair"], "life": 3}}), "card:repair")


def test_a_zeon_heals_and_rescues_the_colony():
    seats = {ZEON: {"hand": ["support", "nuke"]}, COLONY: {"life": 1}}
    expect(table(ZEON, seats), "card:support", "at:0")
    expect(attacked({"life": 1}, others={ZEON: {"hand": ["rescue"]}}), "card:rescue")


def test_the_federation_does_not_rescue_the_colony():
    expect(attacked({"life": 1}, {"hand": ["bang:C4", "rescue"]}), "pass")


def test_it_frees_a_friend_from_jail():
    seats = {COLONY: {"hand": ["rob"]}, ZEON: {"table": ["jail", "cover"]}}
    expect(table(COLONY, seats), "card:rob", "table:jail")


def test_it_strips_the_terrain_that_hides_the_colony():
    seats = {6: {"hand": ["bang", "destroy"]}, COLONY: {"table": ["terrain", "gun_2"]}}
    expect(table(6, seats), "card:destroy", "table:terrain", "card:bang", "at:0")


def test_the_nuke_is_laid_by_its_odds_and_damage():
    seats = {6: {"hand": ["nuke"]}, COLONY: {"life": 2}}
    expect(table(6, seats), "card:nuke")
    expect(table(6, seats, options={"nuke_ranks": []}), "pass")
    expect(table(6, seats, options={"nuke_damage": 0}), "pass")
    expect(table(COLONY, {COLONY: {"hand": ["nuke"], "life": 2}}), "pass")


def test_a_large_bounty_tempts_even_a_teammate():
    seats = {4: {"hand": ["bang"], "table": ["gun_2"]}, 6: {"life": 1}}
    assert "at:6" not in moves(table(4, seats), 2)
    expect(table(4, seats, options={"bounty": 20}), "card:bang", "at:6")


def test_it_discards_what_is_of_no_use():
    seats = {ZEON: {"life": 1, "hand": ["missed", "gun_2"], "table": ["gun_4"]}}
    expect(table(ZEON, seats), "pass", "card:gun_2")


def test_it_dodges_and_saves_itself():
    expect(attacked({"hand": ["missed", "evade"]}), "card:evade")
    expect(attacked({"table": ["shield"]}), "table:shield")
    expect(attacked({"hand": ["repair"], "life": 1}), "card:repair")


def test_a_zeon_loses_a_duel_to_a_dying_colony():
    match = table(COLONY, {COLONY: {"hand": ["duel"], "life": 1}, ZEON: {"hand": ["bang"]}})
    match.step("card:duel")
    match.step("seat:1")
    expect(match, "pass")


# Abilities.


def test_one_dodge_is_not_wasted_on_adel():
    expect(attacked({"hand": ["missed"]}, {"character": "adel"}), "pass")
    expect(attacked({"hand": ["missed"] * 2}, {"character": "adel"}), "card:missed", "card:missed")


@pytest.mark.parametrize("me", [{"character": "bete"}, {"table": ["point_blank"]}])
def test_without_a_limit_it_shoots_again(me):
    expect(table(6, {6: me | {"hand": ["bang"] * 2}}), "card:bang", "at:0", "card:bang", "at:0")


def test_burning_and_bright_use_their_reach():
    expect(table(2, {2: {"character": "burning", "hand": ["bang"]}}), "card:bang", "at:0")
    seats = {6: {"character": "bright", "hand": ["bang"]}, COLONY: {"table": ["terrain"]}}
    expect(table(6, seats), "card:bang", "at:0")


@pytest.mark.parametrize("character", ["synapse", "kamille", "mora", "monsha"])
def test_of_two_enemies_it_shoots_the_softer(character):
    seats = {COLONY: armed("bang"), 2: {"character": character, "hand": ["jail"]}, 6: DEAD}
    expect(table(COLONY, seats | {4: {"hand": ["jail"]}}), "card:bang", "at:4")


def test_haman_and_kamille_use_stand_ins():
    seats = {6: {"character": "haman", "hand": ["missed"]}, COLONY: {"life": 1}}
    expect(table(6, seats), "card:missed", "at:0")
    expect(attacked({"character": "haman", "hand": ["bang"]}), "card:bang")
    expect(attacked({"character": "kamille", "hand": ["repair", "nuke"]}), "card:nuke")


def test_master_asia_is_shot_with_the_copy_that_is_no_diamond():
    seats = {6: {"hand": ["bang:D2", "bang:C4"]}, COLONY: {"character": "master_asia"}}
    expect(table(6, seats), "card:bang", "copy:7", "at:0")


@pytest.mark.parametrize(("top", "answer"), [("supply_3", "ability"), ("nuke", "pass")])
def test_layzner_salvages_only_a_good_card(top, answer):
    expect(table(ZEON, {ZEON: {"character": "layzner"}}, "start", discard=[top]), answer)


def test_bask_draws_from_an_enemy_and_not_from_a_friend():
    seats = {ZEON: {"character": "bask"}, COLONY: {"hand": ["bang"]}}
    expect(table(ZEON, seats, "start"), "pass")
    expect(table(ZEON, seats | {4: {"hand": ["bang"]}}, "start"), "ability", "at:4")


def test_kira_takes_an_enemys_good_card():
    seats = {6: {"character": "kira"}, 4: {"table": ["gun_2"]}}
    expect(table(6, seats, "start"), "pass")
    expect(table(6, seats | {COLONY: {"table": ["terrain"]}}, "start"), "ability", "at:0")


def test_garahau_puts_back_the_worst():
    match = table(ZEON, {ZEON: {"character": "garahau"}}, "start", deck=["nuke", "rob", "supply_3"])
    expect(match, "card:supply_3", "card:rob")


def test_lacus_gives_her_enemy_the_worst():
    seats = {ZEON: {"character": "lacus"}, 3: DEAD, 4: DEAD, 5: DEAD, 6: DEAD}
    match = table(ZEON, seats, "start", deck=["supply_3", "supply_2", "nuke", "repair"])
    expect(match, "card:supply_3", "card:supply_2", "card:nuke")


def test_keith_picks_the_card_that_passes():
    seats = {ZEON: {"character": "keith", "table": ["jail"]}}
    expect(table(ZEON, seats, "start", deck=["bang:S2", "rob:H6"]), "card:rob")
    seats = {ZEON: {"character": "keith", "table": ["nuke"]}}
    expect(table(ZEON, seats, "start", deck=["bang:S2", "bang:C4"]), "copy:7")


def test_seabook_pays_for_a_heart_to_save_his_life():
    seabook = {"character": "seabook", "life": 1, "table": ["cover"]}
    match = attacked(seabook | {"hand": ["bang:H4", "nuke:DA", "rob:C9"]})
    expect(match, "ability", "card:bang", "card:nuke", "card:bang")
    expect(attacked(seabook | {"hand": ["bang:C5", "nuke:DA"]}), "pass")


def test_lucette_turns_spare_cards_into_life():
    lucette = {"character": "lucette", "life": 1, "hand": ["nuke", "gun_2"], "table": ["gun_4"]}
    expect(table(COLONY, {COLONY: lucette}), "ability")
    expect(attacked(lucette), "ability")


def test_zechs_and_haro_trade_useless_cards():
    seats = {ZEON: {"character": "zechs", "hand": ["gun_2"], "table": ["gun_4"]}}
    expect(table(ZEON, seats), "ability")
    seats = {ZEON: {"character": "haro", "hand": ["nuke", "missed"]}}
    expect(table(ZEON, seats), "ability", "card:nuke")


@pytest.mark.parametrize(("me", "life", "answer"), [(ZEON, 4, "ability"), (COLONY, 2, "pass")])
def test_heero_spends_only_life_that_he_can_spare(me, life, answer):
    expect(table(me, {me: {"character": "heero", "life": life}}), answer)


def test_shiro_keeps_a_light_wound_and_domon_waits_for_two():
    for character in ("shiro", "domon"):
        me = {"character": character, "hand": ["repair"]}
        expect(table(ZEON, {ZEON: me | {"life": 3}}), "pass")
        expect(table(ZEON, {ZEON: me | {"life": 1}}), "card:repair")


def test_scirocco_gives_up_his_worst_card():
    scirocco = {"character": "scirocco", "hand": ["repair", "nuke"]}
    expect(table(6, {6: {"hand": ["rob"]}, COLONY: scirocco}), "card:rob", "card:nuke")


def next_round(seats, event):
    match = table(6, seats, options={"events": True}, events_left={event: 1})
    match.step("pass")
    return match


def test_loran_copies_the_best_ability():
    seats = {1: {"character": "loran"}, 2: {"character": "keith"}, 4: {"character": "char"}}
    expect(next_round(seats, "loyalty"), "at:4")


# Events.


def test_dendrobium_rids_a_player_of_his_jail():
    expect(next_round({ZEON: {"table": ["gun_2", "jail"]}}, "dendrobium"), "table:jail")


@pytest.mark.parametrize(("life", "answer"), [(1, "ability"), (5, "pass")])
def test_titans_is_for_the_dying(life, answer):
    expect(next_round({COLONY: {"life": life}}, "titans"), answer)


def test_under_loyalty_no_bang_is_wasted_on_cover():
    seats = {6: {"hand": ["bang"]}, COLONY: {"table": ["cover"]}, 5: {"table": ["terrain"]}}
    expect(table(6, seats), "card:bang", "at:0")
    expect(table(6, seats, event="loyalty"), "pass")


# Ways in which a game could go on for ever.


def test_kira_does_not_take_from_another_kira():
    seats = {6: {"character": "kira"}, COLONY: {"character": "kira", "table": ["terrain"]}}
    expect(table(6, seats, "start"), "pass")


def test_in_a_long_game_it_loses_patience_with_hidden_roles():
    seats = {COLONY: armed("bang"), 2: DEAD, 4: DEAD, 6: DEAD}
    expect(table(COLONY, seats, options=HIDDEN), "pass")
    expect(table(COLONY, seats, options=HIDDEN, round=100), "card:bang")


def test_with_a_glut_of_cards_it_stops_cycling_the_deck():
    nina = {"character": "nina", "hand": ["missed"]}
    seats = {6: {"hand": ["supply_2", "rob", *["bang"] * 20]}, COLONY: nina, 5: DEAD}
    expect(table(6, seats | {4: DEAD, 3: {"table": ["terrain"]}}, bangs=1), "pass")
