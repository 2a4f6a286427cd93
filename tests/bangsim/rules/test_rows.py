"""A designer's rows: each word of the vocabulary, their order, and what bounds them."""

import pytest

import bangsim
from tests.bangsim.table import EMPTY, round_start, seat, table, turn_start

DRAW = {"do": "draw"}


def ace(*rows, **more):
    """Options for the character `ace`."""
    return {"new_characters": {"ace": {"ability": list(rows), **more}}}


def change(number, by, **more):
    return ace({"change": number, "by": by}, **more)


def card(like, *then, **more):
    return {"new_cards": {"mine": {"like": like, "then": list(then), **more}}}


def event(*rows):
    return {"new_events": {"odd": {"ability": list(rows)}}}


def counts(game):
    """Of all that has taken effect."""
    match = game.env.match
    pairs = zip(match.setup.options.counted, match.table.tally.designs.took_effect, strict=False)
    return {label: times for label, times in pairs if times}


def shot_at(victim, hand="bang", **more):
    return table(seat(hand=hand), victim, **more).do("bang @1")


@pytest.mark.parametrize(("by", "cards"), [(1, 3), (-1, 1), (-5, 0)])
def test_the_draw(by, cards):
    game = turn_start(seat("ace"), **change("draw", by))
    assert (game.hand_sizes[0], counts(game)) == (cards, {"ace.1": 1})


def test_a_draw_for_each_wound_counts_only_when_he_is_wounded():
    hurt, whole = (turn_start(seat("ace", life=n), **change("draw_per_wound", 2)) for n in (3, 5))
    assert (hurt.hand_sizes[0], counts(hurt)) == (6, {"ace.1": 1})
    assert (whole.hand_sizes[0], counts(whole)) == (2, {})


@pytest.mark.parametrize(
    ("like", "answers", "more", "fewer"),
    [("gato", "", 3, 1), ("garahau", "", 3, 1), ("lacus", "", 3, 1), ("layzner", "ability", 3, 1)],
)
def test_a_changed_draw_holds_for_every_way_to_draw(like, answers, more, fewer):
    for by, cards in ((1, more), (-1, fewer)):
        game = turn_start(seat("ace"), discard="rob", **change("draw", by, like=like)).do(answers)
        assert (game.playing, game.hand_sizes[0]) == (0, cards)


def test_range_and_distance():
    def targets(number, by, me="ace", laid=""):
        seats = seat(me, "bang", laid), seat("ace" if me == "none" else "none")
        return table(*seats, players=7, **change(number, by)).targets("bang")

    assert targets("range", 1) == targets("distance_to", -1) == [0, 1, 2, 5, 6]
    assert targets("range", -3, laid="gun_2") == [0, 1, 6]
    assert targets("distance_to", 1) == [0]
    assert targets("distance_from", 1, "none") == [0, 6]
    assert table(seat("ace", "melee"), **change("range", 1)).targets("melee") == [0, 1, 4]


def test_a_standing_number_counts_only_where_it_changes_something():
    assert counts(table(seat("ace"), **change("range", 1)).do("pass")) == {"ace.1": 1}
    assert counts(table(seat("ace", table="gun_2"), **change("range", 1)).do("pass")) == {}
    assert counts(table(seat("ace", "bang"), **change("bangs", 1)).do("pass")) == {}
    assert counts(table(seat("ace", "bang"), bangs=1, **change("bangs", 1)).do("pass")) != {}


@pytest.mark.parametrize(
    ("by", "event", "bangs"), [(2, None, 3), (2, "fierce_battle", 4), (-1, None, 0)]
)
def test_bangs_a_turn(by, event, bangs):
    game, played = table(seat("ace", "bang " * 6), event=event, **change("bangs", by)), 0
    while "bang" in game.legal:
        game.do(f"bang @{(1, 4)[played % 2]}")
        played += 1
    assert played == bangs


def test_dodges_needed_and_damage_hold_for_a_bang_alone():
    options = ace({"change": "dodges_needed", "by": 2}, {"change": "damage", "by": 1})
    game = table(seat("ace", "bang melee"), seat(hand="missed " * 3), **options)
    assert game.after("bang @1 missed missed pass").lives[1] == 2
    assert game.after("bang @1 missed missed missed").lives[1] == 4
    assert game.after("melee @1 missed").lives[1] == 4
    assert game.after("melee @1 pass").lives[1] == 3


@pytest.mark.parametrize(("by", "kept"), [(1, 3), (-1, 1), (-8, 1), ("unlimited", 6)])
def test_the_hand_limit_is_at_least_one(by, kept):
    game = table(seat("ace", "rob " * 6, life=2), **change("hand_limit", by)).do("pass")
    assert game.hand_sizes[0] == kept


def test_covers_check_cards_and_repairs():
    assert len(shot_at(seat("ace", table="cover"), **change("covers", 2)).events("check")) == 3
    assert len(shot_at(seat("ace", table="cover"), **change("check_cards", 2)).events("show")) == 3
    assert table(seat("ace", "repair", life=1), **change("repairs", 2)).do("repair").lives[0] == 4


def test_dodges_fires_once_the_attack_has_failed_also_for_a_cover():
    options = ace({"when": "dodges"} | DRAW)
    assert shot_at(seat("ace", "missed"), **options).do("missed").hand_sizes[1] == 1
    assert shot_at(seat("ace", table="cover"), deck="rob:H2", **options).hand_sizes[1] == 1
    game = table(seat("adel", "bang"), seat("ace", "missed"), **options).do("bang @1 missed")
    assert (game.hand_sizes[1], counts(game)) == (0, {})


def test_the_attackers_moments():
    options = ace({"when": "hits", "do": "heal"}, {"when": "is_dodged", "do": "destroy"})
    game = table(seat("ace", "bang", life=1), seat(hand="missed rob"), **options).do("bang @1")
    assert (game.after("pass").lives[0], game.after("pass").hand_sizes[1]) == (2, 2)
    assert (game.after("missed").lives[0], game.after("missed").hand_sizes[1]) == (1, 0)
    assert game.after("pass").events("ability") == [
        {"event": "ability", "seat": 0, "character": "ace", "amount": 1}
    ]


def test_a_row_fires_for_each_life_and_not_for_the_dead():
    options = ace({"when": "loses_life", "do": "take", "from": "hand"}) | card("bang", amount=2)
    assert shot_at(seat("ace"), "mine rob rob rob", **options).hand(1) == "rob rob"
    assert shot_at(seat("ace", life=2), "mine rob", **options).hand(1) == ""


def test_a_turn_starts_before_the_checks_and_ends_after_the_discards():
    options = ace({"when": "turn_starts", "do": "heal"}, {"when": "turn_ends", "amount": 3} | DRAW)
    game = turn_start(EMPTY, seat("ace", "rob " * 4, "jail", life=1), turn=1, **options)
    assert (game.playing, game.lives[1], game.hand_sizes[1]) == (2, 2, 2 + 3)


def test_a_jail_or_a_nuke_that_is_gone_by_its_check_is_not_checked():
    rows = {"when": "turn_starts", "do": "damage", "target": "others"}
    thief = {"when": "loses_life", "do": "take", "from": "table", "amount": 2}
    designs = {"ace": {"ability": rows}, "thief": {"ability": thief}}
    game = turn_start(seat("thief"), seat("ace", table="jail nuke"), turn=1, new_characters=designs)
    assert (game.do("table:jail").playing, game.events("check")) == (1, [])


def test_at_a_death_the_bounty_comes_first_then_the_killer_then_the_others_clockwise():
    options = ace({"when": "other_dies"} | DRAW, {"when": "kills"} | DRAW)
    seats = seat("ace", "bang"), seat("ace", life=1), seat("ace"), EMPTY, seat("ace")
    game = table(*seats, **options).do("bang @1")
    assert game.seats_of("draw") == [0, 0, 0, 0, 2, 4, 0]
    assert [each["amount"] for each in game.events("ability")] == [2, 1, 1, 1]


def test_the_victim_fires_before_the_attacker_and_a_model_before_his_rows_before_the_event():
    options = ace({"when": "hits"} | DRAW, {"when": "loses_life", "do": "heal"}, like="mora")
    options |= event({"when": "loses_life"} | DRAW)
    game = table(seat("ace", "bang"), seat("ace"), event="odd", **options).do("bang @1")
    told = [(each["event"], each["seat"]) for each in game.env.log()[-8:]]
    victim = [(kind, 1) for kind in ("ability", "draw", "ability", "heal", "invoke", "draw")]
    assert told == [*victim, ("ability", 0), ("draw", 0)]


@pytest.mark.parametrize(
    ("target", "lives"),
    [("self", [3, 4, 4, 4, 4]), ("others", [5, 2, 2, 2, 2]), ("everybody", [3, 2, 2, 2, 2])],
)
def test_targets_that_need_no_choice(target, lives):
    row = {"when": "turn_starts", "do": "damage", "amount": 2, "target": target}
    assert turn_start(seat("ace"), **ace(row)).lives == lives


def test_a_choice_may_be_declined_unless_it_is_paid_for_and_it_shows_a_side():
    row = {"do": "damage", "target": "adjacent"}
    game = turn_start(seat("ace"), **ace({"when": "turn_starts"} | row, {"pay": "nothing"} | row))
    assert game.question == "0: @1 @4 pass"
    assert game.do("pass ability").question == "0: @1 @4"
    assert game.do("@4").position["seats"][0]["harmed"] == [0, 0, 0, 0, 1]
    assert (game.lives[4], "ability" in game.legal, counts(game)) == (3, False, {"ace.2": 1})


def test_damage_does_not_answer_damage_but_other_rows_do():
    options = ace({"when": "loses_life", "do": "damage"}, {"when": "loses_life"} | DRAW)
    game = table(seat("ace", "bang"), seat("ace"), **options).do("bang @1")
    assert (game.lives[:2], game.hand_sizes[:2]) == ([4, 3], [1, 1])


def test_damage_answers_a_price_and_a_kill_by_a_row_earns_the_bounty():
    options = ace({"when": "loses_life", "do": "damage"}, {"pay": "nothing", "do": "damage"})
    game = table(seat("ace"), seat("ace"), seat(life=1), **options)
    assert game.after("ability @1").lives[:2] == [4, 3]
    assert game.after("ability @2").hand_sizes[0] == 3


def test_only_so_many_rows_fire_in_one_move():
    heal, hurt = {"do": "heal", "amount": 8}, {"do": "damage", "target": "others"}
    options = event(*({"when": "loses_life"} | row for row in (heal, hurt)))
    game = table(seat(hand="full_salvo"), players=8, event="odd", **options).do("full_salvo")
    assert len(game.events("invoke")) < 7 * 9 + 1
    options = event(*({"when": "loses_life"} | row for row in (heal, heal, hurt)))
    game = table(seat(hand="full_salvo"), players=8, event="odd", **options).do("full_salvo")
    assert len(game.events("invoke")) == 64


def test_an_empty_hand_and_answers_draw_their_amounts():
    game = table(seat("ace", "cover"), **ace({"when": "empty_hand", "amount": 2} | DRAW))
    assert game.do("cover").hand_sizes[0] == 2
    options = ace({"when": "answers", "amount": 2} | DRAW)
    game = table(seat(hand="duel bang"), seat("ace", "bang bang"), **options)
    assert game.do("duel @1 bang bang bang").hand_sizes[1] == 4


def test_life_that_is_paid_is_never_the_last_and_sets_nothing_off():
    options = ace({"pay": "life", "cost": 2} | DRAW, {"when": "loses_life", "do": "heal"})
    game = table(seat("ace", life=4), **options).do("ability")
    assert (game.lives[0], game.hand_sizes[0], "ability" in game.legal) == (2, 1, False)


def test_a_price_takes_the_cards_that_it_names():
    options = ace({"pay": "missed", "cost": 2, "do": "take", "target": "others"})
    assert "ability" not in table(seat("ace", "missed rob"), seat(hand="duel"), **options).legal
    assert "ability" not in table(seat("ace", "missed missed"), **options).legal
    game = table(seat("ace", "missed missed rob"), seat(hand="duel"), **options).do("ability")
    assert (game.hand(0), game.discard) == ("duel rob", "missed missed")


@pytest.mark.parametrize(("more", "uses"), [({"times": 2}, 2), ({}, 20)])
def test_a_price_has_a_limit_in_each_turn(more, uses):
    options = ace({"pay": "card"} | DRAW | more)
    game = table(seat("ace", "gun_5"), filler=40, **options).do("ability " * uses)
    assert ("ability" in game.legal, game.position["uses"]) == (False, {"ace.1": uses})
    assert "ability" not in table(seat("ace", "rob"), uses={"ace.1": uses}, **options).legal
    assert "ability" in game.do("pass " * 5).legal


def test_of_several_prices_he_is_asked_about_each_but_the_last():
    options = ace({"pay": "nothing"} | DRAW, {"pay": "nothing", "do": "heal"}, like="heero")
    game = table(seat("ace", life=3), **options).do("ability")
    assert game.position["pending"]["row"] == "heero.1"
    outcomes = [game.after(each) for each in ("ability", "pass ability", "pass pass")]
    assert [(each.lives[0], each.hand_sizes[0]) for each in outcomes] == [(2, 2), (3, 1), (4, 0)]


@pytest.mark.parametrize(("more", "life"), [({}, 1), ({"times": 3}, 0)])
def test_only_healing_without_a_limit_saves_the_dying(more, life):
    options = ace({"pay": "blue_card", "do": "heal"} | more)
    game = shot_at(seat("ace", "cover", life=1), **options)
    assert game.do("ability" * life).lives[1] == life


def test_stand_ins():
    options = ace({"use": "blue_card", "as": "missed"}, {"use": "card", "as": "bang"})
    game = shot_at(seat("ace", "cover rob"), **options)
    assert game.question == "1: cover pass"
    assert counts(game.do("cover")) == {"ace.1": 1}
    game = table(seat(hand="duel"), seat("ace", "rob"), **options).do("duel @1 rob")
    assert (game.lives[0], counts(game)) == (4, {"ace.2": 1})
    game = table(seat("ace", "rob rob"), **options).do("ability @1")
    assert (game.lives[1], "ability" in game.legal) == (3, False)


def test_a_diamond_does_not_stand_in_where_only_master_asia_is_a_target():
    options = ace({"use": "card", "as": "rob"})
    victim = seat("master_asia", "duel")
    assert "ability" not in table(seat("ace", "missed:D2"), victim, **options).legal
    game = table(seat("ace", "missed:D2 repair"), victim, **options).do("ability")
    assert game.hand(0) == "duel missed"


def test_loran_copies_rows_and_neue_ziel_silences_them():
    options = change("draw", 2)
    assert round_start(seat("loran"), seat("ace"), **options).do("@1").hand_sizes[0] == 4
    assert round_start(seat("ace"), event="neue_ziel", **options).hand_sizes[0] == 2


def test_one_who_is_like_loran_keeps_his_own_rows_beside_what_he_copies():
    options = ace({"change": "draw", "by": 1}, {"pay": "nothing", **DRAW}, like="loran")
    game = round_start(seat("ace"), seat("char"), **options).do("@1 ability")
    assert (game.hand_sizes[0], counts(game)) == (6, {"ace.1": 1, "ace.2": 1})
    assert {"event": "ability", "seat": 0, "character": "ace", "amount": 2} in game.env.log()
    assert round_start(seat("ace"), event="neue_ziel", **options).hand_sizes[0] == 2


def test_a_death_ends_his_row_in_the_middle_of_its_effect():
    options = card("supply_2", {"do": "damage", "target": "others"}, DRAW)
    options |= ace({"when": "loses_life", "do": "damage", "amount": 8})
    seats = [
        {"role": role, "character": "none"} for role in ("cima", "colony", *["federation"] * 2)
    ]
    seats[0]["hand"], seats[1]["character"] = ["mine"], "ace"
    env = bangsim.env(num_players=4, **options)
    env.reset(seed=0, options={"position": {"seats": seats, "turn": 0, "phase": "play"}})
    env.step("card:supply_2")
    assert [each["life"] for each in env.position()["seats"]] == [0, 4, 4, 4]


def test_changes_that_add_up_past_a_byte_do_not_turn_into_their_opposite():
    fewer = [{"change": "draw", "by": -8}] * 6
    characters = {"ace": {"like": "loran", "ability": fewer}, "bob": {"ability": fewer}}
    game = round_start(
        seat("ace"), seat("bob"), event="odd", new_characters=characters, **event(*fewer)
    )
    assert game.do("@1").hand_sizes[0] == 0


def test_an_event_holds_for_everybody_for_its_round():
    options = change("draw", 1) | event({"change": "draw", "by": 1})
    game = round_start(seat("ace"), event="odd", **options)
    assert game.do("pass").hand_sizes[:2] == [4, 3]
    assert round_start(EMPTY, after="odd", **event({"change": "draw", "by": 1})).hand_sizes[0] == 2


@pytest.mark.parametrize(
    ("like", "answers", "lives"),
    [
        ("bang", "bang @1", [5, 1, 4]),
        ("full_salvo", "full_salvo", [5, 1, 1]),
        ("duel", "duel @1", [5, 1, 4]),
        ("colony_approach", "colony_approach", [5, 1, 1]),
    ],
)
def test_an_amount_is_the_life_that_a_card_costs(like, answers, lives):
    assert table(seat(hand="mine:D2"), **card(like, amount=3)).do(answers).lives[:3] == lives


def test_a_rescuer_loses_the_whole_amount():
    game = table(seat(hand="mine"), EMPTY, seat(hand="rescue"), **card("bang", amount=2))
    assert game.do("bang @1 rescue").lives[:3] == [5, 4, 2]


def test_then_follows_the_card_in_order_whether_it_hits_or_not():
    options = card("bang", {"do": "take"}, DRAW)
    game = shot_at(seat(hand="missed rob"), "mine", **options)
    assert game.hand(0) == ""
    assert game.do("missed").hand(0) == "gun_5 rob"
    assert counts(game) == {"mine.1": 1, "mine.2": 1, "mine": 1}


def test_then_follows_an_answer_a_blue_card_and_a_green_cards_use():
    assert shot_at(seat(hand="mine"), **card("missed", {"do": "damage"})).do("missed").lives[0] == 4
    game = shot_at(seat(hand="mine", life=1), **card("repair", DRAW)).do("repair")
    assert (game.lives[1], game.hand(1)) == (1, "gun_5")
    assert table(seat(hand="mine"), **card("cover", DRAW)).do("cover").hand(0) == "gun_5"
    green = card("beam_saber", DRAW)
    assert table(seat(hand="mine"), **green).do("beam_saber").hand(0) == ""
    assert table(seat(table="mine"), **green).do("table:beam_saber @1").hand(0) == "gun_5"


def test_then_does_not_follow_a_card_that_is_only_discarded():
    game = table(seat(hand="duel"), seat(hand="mine"), **card("bang", DRAW)).do("duel @1 bang")
    assert (game.hand(1), counts(game)) == ("", {})


def test_what_follows_a_diamond_misses_master_asia():
    options = card("supply_2", {"do": "damage", "target": "others"})
    game = table(seat(hand="mine:D2"), seat("master_asia"), **options).do("supply_2")
    assert game.lives == [5, 3, 3, 3, 3]
    assert game.seats_of("hurt") == [2, 3, 4]
