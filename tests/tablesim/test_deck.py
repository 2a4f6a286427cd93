"""`tablesim deck`, `--deck` and `deck`: the deck as a spreadsheet."""

import csv
import io

import pytest
from typer.testing import CliRunner

from simcore.setup import Setup
from tablesim import InputError
from tablesim.cli.main import app
from tablesim.experiments import simulate
from tablesim.games import game_named
from tests.bangsim.later import ABILITIES, EVERYTHING

TABLES = [
    ("bang", {}),
    ("bang", {"num_players": 4, "ruleset": "full", "faces": "even"}),
    ("bang", {"card_counts": {"nuke": 5, "bang": 20, "melee": 1}, "faces": {"rob": "D2 " * 5}}),
    ("bang", {"new_cards": EVERYTHING["new_cards"] | {"cannon": {"like": "evade", "amount": 0}}}),
    ("bang", {"new_cards": ABILITIES["new_cards"] | {"odd": {"like": "rob", "name": "=1+1;,"}}}),
    ("drako", {}),
    ("drako", {"dragon_deck": {"shield+bite3": 20, "fire3": 9, "fly": 0}}),
]


def printed(game, **options):
    game = game_named(game)
    return game.sheet.text(game.parse_options(options))


def run(*arguments):
    return CliRunner().invoke(app, list(map(str, arguments)), catch_exceptions=False).output


@pytest.fixture
def saved(tmp_path):
    def save(text):
        (tmp_path / "deck.csv").write_text(text, encoding="utf-8", newline="")
        return tmp_path / "deck.csv"

    return save


def as_a_spreadsheet_saves_it(text):
    header, *rows = csv.reader(io.StringIO(text))
    out = io.StringIO()
    lines = [["My deck"], [], [*map(str.title, header), "Notes", ""], *rows[::-1], [""] * 3]
    csv.writer(out, delimiter=";").writerows(lines)
    return "\ufeff" + out.getvalue()


@pytest.mark.parametrize("save", [str, as_a_spreadsheet_saves_it])
@pytest.mark.parametrize(("game", "options"), TABLES)
def test_an_unchanged_sheet_gives_the_same_table(saved, save, game, options):
    table = {name: options[name] for name in ("num_players", "ruleset") if name in options}
    sheet = saved(save(printed(game, **options)))
    original, read = (Setup(game_named(game), each) for each in (options, table | {"deck": sheet}))
    assert bytes(read.template) == bytes(original.template)
    assert set(printed(game, **options).split("\n")) <= set(
        printed(game, **read.options.plain()).split("\n")
    )
    assert "deck" not in read.options.plain()


def test_the_usual_sheet_sets_no_option(game, saved):
    read = game_named(game).parse_options({"deck": saved(printed(game))})
    assert read.plain() == game_named(game).parse_options({}).plain()


def test_the_flag_and_the_keyword_play_the_edited_deck(saved):
    text = (
        run("deck", "bang")
        .replace("nuke,Nuke,2", "nuke,Nuke,4")
        .replace("hangar,Hangar,1,C3,,1", "")
    )
    sheet = saved(text + 'heavy,Heavy,3.0,,bang,2,,,"{ do = ""draw"" }"\n')
    heavy = {"like": "bang", "copies": 3, "amount": 2, "then": [{"do": "draw"}], "name": "Heavy"}
    options = {"card_counts": {"nuke": 4, "hangar": 0}, "new_cards": {"heavy": heavy}}
    wanted, read = (
        simulate("bang", games=20, agents="random", **each) for each in (options, {"deck": sheet})
    )
    assert (read.digest, read.options) == (wanted.digest, wanted.options)
    assert wanted.digest in run(
        "simulate", "bang", "--games=20", "--agents=random", "--deck", sheet
    )


def test_an_attack_shows_its_damage_and_set_reads_rows_as_in_toml():
    heavy = 'new_cards.heavy={ like = "bang", copies = 0, amount = 2, then = [{ do = "draw" }] }'
    sheet = run("deck", "bang", "--set", heavy, "--set", "card_counts.heavy=1")
    rows = {row["id"]: row for row in csv.DictReader(io.StringIO(sheet))}
    assert [rows[id]["amount"] for id in ("bang", "heavy")] == ["1", "2"]
    assert rows["heavy"]["then"] == '{ do = "draw" }'
    with pytest.raises(InputError, match="neither JSON nor TOML"):
        run("deck", "bang", "--set", heavy.replace('"', ""))


def test_a_cell_may_have_a_line_for_each_row(saved):
    sheet = saved(printed("bang") + """x,,1,,rob,,,,"{ do = 'draw' }\n{ do = 'heal' }"\n""")
    card = game_named("bang").parse_options({"deck": sheet}).new_cards["x"]
    assert card.then == [{"do": "draw"}, {"do": "heal"}]


def test_an_entry_that_is_set_goes_before_the_sheet(saved):
    sheet = saved(printed("drako").replace("dragon,fly,5", "dragon,fly,7"))
    lines = run("deck", "drako", "--set", "dragon_deck.bite3=1", "--deck", sheet).splitlines()
    assert {"dragon,fly,7", "dragon,bite3,1"} <= set(lines)
    sheet = saved(printed("bang", card_counts={"rob": 1, "nuke": 0}))
    options = game_named("bang").parse_options({"deck": sheet, "card_counts": {"Rob": 2}})
    assert options.card_counts == {"rob": 2, "nuke": 0}


def test_every_command_that_takes_set_takes_deck():
    helps = [run(command.callback.__name__, "--help") for command in app.registered_commands]
    assert [("--deck FILE" in each) for each in helps] == [
        ("--set OPTION" in each) for each in helps
    ]
    assert sum("--deck FILE" in each for each in helps) >= 8


def test_a_name_is_no_formula():
    assert "odd,'=1+1" in printed("bang", new_cards={"odd": {"like": "rob", "name": "=1+1"}})


@pytest.mark.parametrize(
    ("game", "old", "new", "message"),
    [
        ("bang", "Rob,5", "Rob,five", "row 4, column copies: .* 0 to 60, not 'five'"),
        ("bang", "Rob,5", "Rob,", "row 4, column copies"),
        ("bang", "Rob,5", "Rob,1.000", "row 4, column copies"),
        (
            "bang",
            "rob,Rob",
            "robb,Rob",
            "row 4, column id: .* mean 'rob'",
        ),
        ("bang", "rob,Rob", "bang,Rob", "row 4, column id: bang has an earlier row"),
        ("bang", "Rob,5,SA", "Rob,5,XA", "row 4, column faces: 'XA' is not a face"),
        ("bang", "DA D9 DK", "SA D9 DK", "row 11, column faces: faces must be diamonds"),
        ("bang", "C9,,,adjacent", "C9,,,anybody", "row 4, column aim: rob is printed"),
        ("bang", "missed,", "x,,1,,rob,2\nmissed,", "row 3, column amount: amount means nothing"),
        ("bang", "missed,", "x,,1,,rob,,,,draw\nmissed,", "row 3, column then: write rows as"),
        ("bang", "missed,", "x,,1,,rob,,,,{do='drw'}\nmissed,", "row 3, column then: .* 'draw'"),
        ("bang", "missed,", "x,,1,,rob,,,,,,7\nmissed,", "row 3, column 11: '7' has no heading"),
        ("bang", "copies", "copys", "row 1: unknown column 'copys' .did you mean 'copies'"),
        ("bang", "missed,", "x,,40,,bang\nmissed,", "all rows together: .* 69 copies of"),
        (
            "drako",
            "dragon,fly",
            "dragon,net",
            "row 10, column id: 'net' is not a card",
        ),
        ("drako", "dragon,fly", "dragn,fly", "row 10, column side: .* mean 'dragon'"),
        ("drako", "side,id,copies", "", "no row names the columns side, id, copies"),
    ],
)
def test_an_error_names_the_row_and_the_column(saved, game, old, new, message):
    sheet = saved(printed(game).replace(old, new, 1))
    with pytest.raises(InputError, match=f"^the deck .*deck.csv: {message}"):
        Setup(game_named(game), {"deck": sheet})


def test_a_list_of_changes_is_not_taken_for_a_deck(saved):
    with pytest.raises(InputError, match="a sheet is the whole deck, and this one has 4 cards"):
        Setup(game_named("bang"), {"deck": saved("id,copies\nnuke,4")})


def test_a_game_without_a_deck_to_change_says_so():
    for arguments in (["deck", "leduc"], ["simulate", "leduc", "--deck", "deck.csv"]):
        with pytest.raises(InputError, match=r"^leduc has no deck that can be changed"):
            run(*arguments)


def test_numbers_as_spreadsheets_write_them_and_a_column_of_ones_own(saved):
    sheet = saved('side,id,copies,remarks\ndragon,fly,"20,0",x\ndwarves,net,2.1E+01\n')
    with pytest.warns(UserWarning, match="column 'remarks' is not read"):
        options = game_named("drako").parse_options({"deck": sheet})
    assert (options.dragon_deck["fly"], options.dwarf_deck["net"]) == (20, 21)


def test_a_sheets_faces_hold_beside_another_table_of_faces(saved):
    assert printed("bang", deck=saved(printed("bang")), faces="even") == printed("bang")


def test_a_workbook_is_to_be_saved_as_csv():
    with pytest.raises(InputError, match="save its sheet as CSV"):
        printed("bang", deck="Deck.XLSX")
