import os

import pytest

from simcore.inputs.errors import InputError
from simcore.inputs.files import read_json, write_text


def test_a_link_stays_a_link_and_a_private_file_private(tmp_path):
    target, link = tmp_path / "target", tmp_path / "link"
    target.touch(0o600)
    link.symlink_to(target)
    write_text(link, "new")
    assert (link.is_symlink(), target.read_text()) == (True, "new")
    assert target.stat().st_mode & 0o777 == 0o600


@pytest.mark.parametrize(
    ("name", "problem"),
    [
        ("pipe", "a pipe"),
        ("new/", "a folder"),
        ("file/in/it", "file is a file, not a folder"),
        ("", "as a path"),
        ("a\0", "as a path"),
        (None, "as a path"),
    ],
)
def test_what_cannot_be_a_file_is_refused_and_left(tmp_path, monkeypatch, name, problem):
    monkeypatch.chdir(tmp_path)
    os.mkfifo("pipe")
    (tmp_path / "file").touch()
    with pytest.raises(InputError, match=problem):
        write_text(name, "new")
    assert sorted(path.name for path in tmp_path.iterdir()) == ["file", "pipe"]
    assert (tmp_path / "pipe").is_fifo()


@pytest.mark.parametrize(
    ("text", "place"), [("```json\n{}\n```", "```json"), ("// mine\n{}", "// mine"), ("", "''")]
)
def test_what_is_not_json_is_quoted_with_the_usual_causes(tmp_path, text, place):
    (path := tmp_path / "a.json").write_text(text)
    with pytest.raises(InputError, match=f"line 1 .*at .?{place}.*no comment, no code fence"):
        read_json(path, "the position", 1)
