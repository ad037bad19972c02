"""Whatever stops a write, the file is whole or as it was before."""

import errno
import os
import subprocess
import sys
from pathlib import Path

import nbformat
import pytest

from regcore.course.cli import main
from regcore.course.explorers.support_vector_machines import playground
from regcore.course.files import write_whole
from tests.course.catalogue import NOTEBOOKS, ROOT
from tools import refresh

posix_only = pytest.mark.skipif(os.name != "posix", reason="needs POSIX links, modes and limits")


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


def raising(error):
    def fail(*_):
        raise error

    return fail


@pytest.fixture(params=["hard links", "no hard links"])
def any_disk(request, monkeypatch):
    if request.param == "no hard links":
        monkeypatch.setattr(os, "link", raising(OSError(errno.EPERM, "Operation not permitted")))


@pytest.mark.usefixtures("any_disk")
def test_a_file_is_replaced_only_on_request(tmp_path):
    write_whole(tmp_path / "a", b"first")
    with pytest.raises(FileExistsError):
        write_whole(tmp_path / "a", b"second")
    assert contents(tmp_path) == {"a": b"first"}
    for name in "ab":
        write_whole(tmp_path / name, b"third", replace=True)
    assert contents(tmp_path) == {"a": b"third", "b": b"third"}


@pytest.mark.usefixtures("any_disk")
def test_a_file_that_appears_during_the_write_is_kept(tmp_path, monkeypatch):
    monkeypatch.setattr(os, "fsync", lambda _: (tmp_path / "a").write_bytes(b"theirs"))
    with pytest.raises(FileExistsError):
        write_whole(tmp_path / "a", b"ours")
    assert contents(tmp_path) == {"a": b"theirs"}


@pytest.mark.parametrize("error", [KeyboardInterrupt(), OSError(errno.ENOSPC, "No space left")])
@pytest.mark.parametrize(("name", "replace"), [("new", False), ("old", True)])
def test_a_stopped_write_changes_nothing(tmp_path, monkeypatch, error, name, replace):
    (tmp_path / "old").write_bytes(b"mine")
    monkeypatch.setattr(os, "fsync", raising(error))
    with pytest.raises(type(error)):
        write_whole(tmp_path / name, b"other", replace=replace)
    assert contents(tmp_path) == {"old": b"mine"}


def test_an_error_names_the_file_that_was_asked_for(tmp_path):
    with pytest.raises(FileNotFoundError, match=r"points\.txt"):
        write_whole(tmp_path / "absent" / "points.txt", b"")


@posix_only
def test_links_and_permissions_are_as_after_a_plain_write(tmp_path):
    plain, new, link = (tmp_path / name for name in ("plain", "new", "link"))
    plain.write_bytes(b"")
    write_whole(new, b"")
    assert new.stat().st_mode == plain.stat().st_mode
    plain.chmod(0o640)
    link.symlink_to(plain)
    write_whole(link, b"through", replace=True)
    assert link.is_symlink()
    assert (plain.read_bytes(), plain.stat().st_mode & 0o777) == (b"through", 0o640)


@posix_only
@pytest.mark.parametrize("command", [["lab", "--copy-only"], ["solutions"]])
@pytest.mark.slow
def test_the_next_run_finishes_what_a_killed_one_began(tmp_path, command, capsys):
    # The system kills this process in the middle of the first file that passes 5,000 bytes.
    code = """if True:
        import resource, signal, sys
        from regcore.course.cli import main
        signal.signal(signal.SIGXFSZ, signal.SIG_DFL)
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        resource.setrlimit(resource.RLIMIT_FSIZE, (5000, 5000))
        main(sys.argv[1:])"""
    killed = subprocess.run([sys.executable, "-Bc", code, *command, tmp_path], cwd=ROOT)
    assert killed.returncode < 0
    assert 5000 in map(len, contents(tmp_path).values())
    main([*command, str(tmp_path)])
    assert "Kept" not in capsys.readouterr().out
    for lesson in NOTEBOOKS:
        assert (tmp_path / lesson.name).read_bytes().endswith(b"\n}\n")


def test_an_interrupted_refresh_or_save_leaves_the_old_file(tmp_path, monkeypatch):
    path = Path(tmp_path, "a.ipynb")
    nbformat.write(nbformat.v4.new_notebook(), path)
    before = contents(tmp_path)
    monkeypatch.setattr(os, "fsync", raising(KeyboardInterrupt()))
    with pytest.raises(KeyboardInterrupt):
        refresh.refresh(path)
    with pytest.raises(KeyboardInterrupt):
        playground().board._save(path, replace=True)
    assert contents(tmp_path) == before
