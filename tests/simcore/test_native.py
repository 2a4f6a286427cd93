"""The layer that uses Numba's internals means the same as plain Python."""

import os
import random
import re
import sys
import textwrap
from typing import Annotated

import pexpect
import pytest

from simcore.native import (
    I8,
    I64,
    U8,
    Array,
    Entry,
    Record,
    add_members,
    bits,
    bits_from,
    call,
    count,
    first_from,
    members,
    mix,
    nth_member,
    window,
)
from simcore.native.cache import _CheckedFiles
from tests.support import PROCESSORS, python


class Sets(Record):
    words: Annotated[Array[I64], 3]
    out: Annotated[Array[U8], 400]
    counts: Annotated[Array[U8], 19]
    small: I8

    @property
    def size(self):
        return count(self.words[0]) + count(self.words[1]) + count(self.words[2])


def exercise(sets: Sets, start: int) -> int:
    size = 0
    for member in members(sets.words):
        sets.out[size] = member
        size += 1
    for member in bits_from(sets.words[0], start):
        sets.out[size] = member
        size += 1
    for member in bits(sets.words[1]):
        sets.out[size] = member
        size += 1
    add_members(sets.counts, sets.words[0])
    add_members(sets.counts, sets.words[1])
    sets.small = 200 + start
    first = first_from(sets.words[2], start)
    return mix(window(sets.words, 2 * start, 62), first + nth_member(sets.words, sets.size // 2))


EVERY_LENGTH = """
from typing import Annotated
from simcore.native import U8, Array, Entry, Record, add_members, places

word = 0x5A3C_96E1_0F78_D2B5
@Entry
def placed(some: int, word: int) -> int:
    return places(some, word)
members = [member for member in range(64) if word >> member & 1]
for some in (0, -1, word >> 1, word >> 7):
    expected = sum((some >> member & 1) << place for place, member in enumerate(members))
    assert placed(some, word) == places(some, word) == expected
for length in (1, 7, 8, 12, 16, 19, 24, 32, 37, 63, 64):
    class Row(Record):
        counts: Annotated[Array[U8], length]
    @Entry
    def add(row: Row, word: int) -> None:
        add_members(row.counts, word)
    add(row := Row(), word)
    assert list(row.counts) == [word >> member & 1 for member in range(length)]
"""


@pytest.mark.parametrize("processor", PROCESSORS)
def test_members_are_placed_and_counted_at_any_length_on_any_processor(tmp_path, processor):
    (tmp_path / "lengths.py").write_text(EVERY_LENGTH)
    done = python(tmp_path / "lengths.py", env=PROCESSORS[processor])
    assert done.returncode == 0, done.stderr


def test_bit_sets_and_records_give_the_same_compiled_and_interpreted():
    compiled, rng = Entry(exercise), random.Random(0)
    for start in range(64):
        one = Sets(tuple(rng.getrandbits(64) for _ in range(3)))
        other = one.copy()
        assert compiled(one, start) == exercise(other, start)
        assert bytes(one) == bytes(other)
        expected = [n for n in range(192) if one.words[n // 64] >> n % 64 & 1]
        assert members(one.words) == expected
        assert list(one.counts) == [(n in expected) + (n + 64 in expected) for n in range(19)]
        assert [nth_member(one.words, index) for index in range(one.size)] == expected
        assert bits(window(one.words, 2 * start, 62)) == [
            n - 2 * start for n in expected if 0 <= n - 2 * start < 62
        ]


def test_mix_is_splitmix64():
    published = [6457827717110365317, 3203168211198807973, 9817491932198370423]
    assert [mix(1234567, index) % 2**64 for index in range(3)] == published


@Entry
def read(sets: Sets, index: int) -> int:
    return sets.out[index]


@Entry
def read_through(address: int, sets: Sets, index: int) -> int:
    return call(address, sets, index)


def test_the_tests_run_with_bounds_checks_and_errors_pass_through_a_call_by_address():
    sets = Sets()
    sets.out[399] = 7
    assert read_through(read.address, sets, 399) == 7
    with pytest.raises(IndexError):
        read_through(read.address, sets, 400)


def test_the_cache_notices_an_edit_to_a_callee_in_another_file_and_no_other_edit(tmp_path):
    package = tmp_path / "toy"
    package.mkdir()
    (package / "__init__.py").touch()
    (package / "front.py").write_text(
        textwrap.dedent("""
        from simcore.native import Entry
        from toy import (
            back,
        )

        @Entry
        def answer() -> int:
            return back.value()
        """)
    )

    def run(value):
        callee = f"from simcore.native import rule\n@rule\ndef value(): return {value}\n"
        (package / "back.py").write_text(callee)
        script = "from toy.front import answer; print(answer())"
        done = python("-B", "-c", script, cwd=tmp_path, env={"NUMBA_DISABLE_JIT": "0"})
        return done.stdout.strip(), done.stderr.count("compiling")

    assert run(1) == ("1", 1)
    (package / "unrelated.py").write_text("x = 1")
    assert run(1) == ("1", 0)
    assert run(2) == ("2", 1)


@pytest.mark.parametrize("game", ["bang", "drako"])
def test_cached_code_is_found_whatever_was_imported_before(game):
    show = f"from tablesim.agents.{game}.script.policy import act; print(act._version)"
    starts = ("", "import tablesim.agents.scripted.agent, tablesim.games; ")
    variables = {"NUMBA_DISABLE_JIT": "0"}
    alone, later = (python("-c", start + show, env=variables).stdout.strip() for start in starts)
    assert alone == later != ""


_TWO_ENTRIES = """
from simcore.native import Entry, rule, switch

@rule
def one(): return 1
@rule
def two(): return one() + 1
@rule
def three(): return 3
either = switch({0: two, 1: three})

@Entry
def large(key: int) -> int: return either(key)
@Entry
def small() -> int: return 7
"""


@pytest.mark.parametrize(("cores", "hits"), [(1, 0), (2, 1)])
def test_with_a_second_core_another_process_compiles_the_other_entries(tmp_path, cores, hits):
    (tmp_path / "entries.py").write_text(_TWO_ENTRIES)
    script = f"""
        from entries import large, small
        from simcore.native import sharing
        sharing.available_cores = lambda: {cores}
        sharing.compile_all(small, large)
        print(large(0), small(), len(small._dispatcher.stats.cache_hits), small.is_missing)
    """
    variables = {"NUMBA_CACHE_DIR": str(tmp_path / "cache"), "NUMBA_DISABLE_JIT": "0"}
    done = python("-c", textwrap.dedent(script), cwd=tmp_path, env=variables)
    assert (done.stdout, done.stderr.count("compiling")) == (f"2 7 {hits} False\n", 1)


def test_a_terminal_is_told_how_far_the_compiler_has_got(tmp_path):
    (tmp_path / "entries.py").write_text(_TWO_ENTRIES)
    variables = os.environ | {"NUMBA_CACHE_DIR": str(tmp_path / "cache"), "NUMBA_DISABLE_JIT": "0"}
    arguments = ["-c", "import entries; entries.large(0)"]
    child = pexpect.spawn(sys.executable, arguments, cwd=tmp_path, env=variables, timeout=120)
    shares = re.findall(r"compiling entries: +(\d+)%", child.read().decode())
    assert list(dict.fromkeys(shares)) == ["0", "25", "50", "75"]


def test_with_no_folder_for_the_cache_it_still_compiles(tmp_path):
    (tmp_path / "adder.py").write_text(
        "from simcore.native import Entry\n@Entry\ndef add(a: int) -> int:\n    return a + 1\n"
    )
    (tmp_path / "__pycache__").touch()
    blocked = str(tmp_path / "adder.py" / "cache")
    variables = {"NUMBA_CACHE_DIR": blocked, "XDG_CACHE_HOME": blocked}
    done = python("-c", "import adder; print(adder.add(1))", cwd=tmp_path, env=variables)
    assert (done.stdout, "set NUMBA_CACHE_DIR" in done.stderr) == ("2\n", True)


@pytest.mark.extras
def test_a_damaged_cache_is_compiled_again_and_mended(tmp_path):
    (tmp_path / "adder.py").write_text(
        "from simcore.native import Entry\n@Entry\ndef add(a: int) -> int:\n    return a + 1\n"
    )

    def run():
        variables = {"NUMBA_CACHE_DIR": str(tmp_path / "cache"), "NUMBA_DISABLE_JIT": "0"}
        done = python("-c", "import adder; print(adder.add(1))", cwd=tmp_path, env=variables)
        return done.stdout, done.stderr.count("compiling")

    def zero_the_code(data):
        start = len(data) // 8
        return data[:start] + bytes(1000) + data[start + 1000 :]

    assert run() == ("2\n", 1)
    for suffix, damage in [("nbi", lambda data: b""), ("nbc", zero_the_code)]:
        (file,) = tmp_path.glob(f"cache/**/*.{suffix}")
        file.write_bytes(damage(file.read_bytes()))
        assert run() == ("2\n", 1)
    assert run() == ("2\n", 0)


def test_a_cache_file_cut_short_anywhere_counts_as_missing(tmp_path):
    files = _CheckedFiles(str(tmp_path), "add", source_stamp=0)
    files.save("key", "code")
    for file in sorted(tmp_path.iterdir()):
        whole = file.read_bytes()
        for length in range(len(whole)):
            file.write_bytes(whole[:length])
            assert files.load("key") is None
            files.save("key", "code")
            assert files.load("key") == "code"


def test_a_cache_that_cannot_be_saved_stops_nothing(tmp_path):
    files = _CheckedFiles(str(tmp_path / "gone"), "add", source_stamp=0)
    files.save("key", "code")
    assert files.load("key") is None


def test_two_processors_that_fill_one_cache_at_once_never_get_each_others_code(tmp_path):
    new, old = (_CheckedFiles(str(tmp_path), "add", source_stamp=0) for _ in range(2))
    old._load_index = dict  # it read the index before the other had written it
    write = new._save_data

    def after_the_other(name, data):
        old.save("haswell", "AVX2 code")
        write(name, data)

    new._save_data = after_the_other
    new.save("skylake", "AVX-512 code")
    assert new.load("haswell") is None
    new._save_data = write
    new.save("haswell", "AVX2 code")
    new.save("skylake", "AVX-512 code")
    assert (new.load("haswell"), new.load("skylake")) == ("AVX2 code", "AVX-512 code")


def test_a_truth_reaches_an_entry_point_as_a_whole_word():
    @Entry
    def echo(number: int) -> int:
        return number

    @Entry
    def ask(address: int, one: int, other: int) -> int:
        return call(address, one > other) + 2 * call(address, (one ^ other) & 256 != 0)

    assert [ask(echo.address, *pair) for pair in ((-1, 1 << 40), (1 << 40, 7))] == [2, 1]
