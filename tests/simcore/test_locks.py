import errno
import fcntl
import socket
import subprocess
import sys

import pytest

from simcore.inputs import locks
from simcore.inputs.errors import InputError
from simcore.inputs.locks import locked

KILLED = """
import os, pathlib, sys
from simcore.inputs.locks import locked
with locked(pathlib.Path(sys.argv[1])):
    os.kill(os.getpid(), 9)
"""


@pytest.fixture(autouse=True)
def short_leases(monkeypatch):
    monkeypatch.setattr(locks, "_RENEWAL_SECONDS", 0.02)


def without_flock(monkeypatch, code=errno.ENOSYS):
    def flock(*_):
        raise OSError(code, "no locks here")

    monkeypatch.setattr(fcntl, "flock", flock)


@pytest.mark.parametrize("code", [None, errno.ENOSYS, errno.ENOLCK, errno.EOPNOTSUPP, 524])
@pytest.mark.parametrize("name", ["", "game.json"])
def test_a_live_writer_is_refused_and_leaves_nothing(tmp_path, monkeypatch, code, name):
    if code:
        without_flock(monkeypatch, code)
    with locked(tmp_path / name) as check:
        with pytest.raises(InputError, match="another process is writing"), locked(tmp_path / name):
            pass
        check()
    assert not list(tmp_path.iterdir())


def test_a_writer_is_refused_although_flock_does_not_reach_its_machine(tmp_path, monkeypatch):
    with locked(tmp_path):
        monkeypatch.setattr(fcntl, "flock", lambda *_: None)
        monkeypatch.setattr(socket, "gethostname", lambda: "another node")
        with pytest.raises(InputError, match="another process is writing"), locked(tmp_path):
            pass


@pytest.mark.parametrize("where", ["here", "on another node", "without flock"])
def test_a_killed_writers_lock_is_taken_over(tmp_path, monkeypatch, where):
    assert subprocess.run([sys.executable, "-c", KILLED, tmp_path], check=False).returncode == -9
    monkeypatch.setattr(locks, "_LEASE_SECONDS", 10**6 if where == "here" else 0.1)
    if where == "on another node":
        monkeypatch.setattr(socket, "gethostname", lambda: "another node")
    if where == "without flock":
        without_flock(monkeypatch)
    with locked(tmp_path) as check:
        check()


def test_a_writer_that_stood_still_learns_that_it_has_lost_the_lock(tmp_path, monkeypatch):
    without_flock(monkeypatch)
    monkeypatch.setattr(locks, "_LEASE_SECONDS", 0.1)
    monkeypatch.setattr(locks, "_renew", lambda *_: None)
    with locked(tmp_path) as first, locked(tmp_path) as second:
        second()
        with pytest.raises(InputError, match="taken over"):
            first()
