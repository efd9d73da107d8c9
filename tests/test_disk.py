import os
import sys
from types import SimpleNamespace

import pytest

from interpreter import disk
from interpreter.disk import Conflict, LogFile, replacing
from tests.full_disk import room_for


@pytest.fixture
def path(tmp_path):
    (path := tmp_path / "log").write_bytes(b"one\n")
    return path


WRITES = [lambda log: log.append(b"mine\n", durable=False), lambda log: log.rewrite(b"mine\n")]


@pytest.mark.parametrize("write", WRITES)
@pytest.mark.parametrize("theirs", [b"one\ntwo\nsix\n", b"one\nsix\n", b""])
def test_a_file_that_another_has_changed_is_left_as_they_made_it(path, write, theirs):
    log = LogFile(path, b"one\n")
    log.append(b"two\n", durable=True)
    LogFile(path, b"one\ntwo\n").rewrite(theirs)
    with pytest.raises(Conflict, match="changed"):
        write(log)
    assert path.read_bytes() == theirs and os.listdir(path.parent) == ["log"]


def test_a_file_that_was_put_back_with_the_same_content_is_still_ours(path):
    log = LogFile(path, b"one\n")
    log.append(b"two\n", durable=False)
    with replacing(path) as file:
        file.write(b"one\ntwo\n")
    log.append(b"three\n", durable=False)
    assert path.read_bytes() == b"one\ntwo\nthree\n"


@pytest.mark.parametrize("write", WRITES)
def test_a_writer_is_refused_while_another_is_between_its_check_and_its_write(path, write):
    with LogFile(path, b"one\n")._unchanged(), pytest.raises(Conflict, match="being written"):
        write(LogFile(path, b"one\n"))


@pytest.mark.parametrize("write", WRITES)
def test_a_write_that_half_fits_leaves_nothing_behind_and_can_be_tried_again(path, write):
    log = LogFile(path, b"one\n")
    with pytest.raises(OSError), room_for(4 + 2 * (write is WRITES[0])):
        write(log)
    assert path.read_bytes() == b"one\n" and os.listdir(path.parent) == ["log"]
    write(log)
    assert path.read_bytes().endswith(b"mine\n")


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no such permission bits")
def test_replacing_keeps_a_link_and_the_permissions(path):
    path.chmod(0o640)
    (link := path.with_name("link")).symlink_to(path)
    with replacing(link) as file:
        file.write(b"new")
    assert (link.is_symlink(), path.read_bytes(), path.stat().st_mode & 0o777) == (True, b"new", 0o640)


@pytest.mark.parametrize(("offered", "expected"), [(True, ["full"]), (False, ["full", "plain"])])
def test_on_macos_the_drives_own_cache_is_flushed_where_that_is_offered(monkeypatch, offered, expected):
    def fcntl(descriptor, command):
        calls.append(command)
        if not offered:
            raise OSError("not supported")

    calls = []
    monkeypatch.setattr(disk, "sys", SimpleNamespace(platform="darwin"))
    monkeypatch.setattr(disk, "fcntl", SimpleNamespace(F_FULLFSYNC="full", fcntl=fcntl), raising=False)
    monkeypatch.setattr(os, "fsync", lambda descriptor: calls.append("plain"))
    disk.sync(3)
    assert calls == expected
