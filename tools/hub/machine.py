"""A real JupyterHub with the shipped configuration, on accounts that exist only for the trial."""

import contextlib
import ctypes
import os
import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from tests.course.catalogue import ROOT

# Students' accounts must be able to run it, which rules out a Python in somebody's home.
SYSTEM_PYTHON = "/usr/bin/python3"
CLONE_NEWNS = 0x20000


def _enter_private_mounts():
    """From here on, /etc and /home can be replaced without the rest of the machine seeing it."""
    if ctypes.CDLL(None).unshare(CLONE_NEWNS) != 0:
        sys.exit("the hub trial needs Linux and root, with the right to make a mount namespace")
    _run("mount", "--make-rprivate", "/")


def _run(*command, **options):
    subprocess.run([str(word) for word in command], check=True, **options)


def _install(folder):
    _run(SYSTEM_PYTHON, "-m", "venv", folder / "env")
    _run(folder / "env/bin/pip", "install", "-q", ROOT, "jupyterhub")
    _run("npm", "install", "--silent", "--prefix", folder, "configurable-http-proxy")


def _add_accounts(folder, passwords, enrolled):
    _run("cp", "-a", "/etc", folder / "etc")
    (folder / "home").mkdir()
    for name in ("etc", "home"):
        _run("mount", "--bind", folder / name, f"/{name}")
    _run("groupadd", "regcore")
    for name, password in passwords.items():
        groups = ["--groups", "regcore"] if name in enrolled else []
        _run("useradd", "--create-home", "--no-log-init", "--key", "HOME_MODE=0700", *groups, name)
        _run("chpasswd", input=f"{name}:{password}", text=True)


@contextlib.contextmanager
def hub(passwords, enrolled):
    """Yield the hub's address and its process."""
    _enter_private_mounts()
    with tempfile.TemporaryDirectory() as scratch, contextlib.ExitStack() as undo:
        folder = Path(scratch)
        folder.chmod(0o755)
        _install(folder)
        undo.callback(subprocess.run, ["umount", "--lazy", "/etc", "/home"])
        _add_accounts(folder, passwords, enrolled)
        (folder / "state").mkdir(0o700)
        shutil.copy(ROOT / "docs/jupyterhub_config.py", folder / "state")
        path = f"{folder}/env/bin:{folder}/node_modules/.bin:{os.environ['PATH']}"
        log = undo.enter_context((folder / "state/log").open("w"))
        process = undo.enter_context(
            subprocess.Popen(
                ["jupyterhub"],
                cwd=folder / "state",
                env=os.environ | {"PATH": path},
                stdout=log,
                stderr=log,
            )
        )
        undo.callback(process.terminate)
        try:
            _wait_for(process, Path(log.name))
            _run(folder / "env/bin/jupyterhub", "--version")
            yield "http://127.0.0.1:8000", process
        except BaseException:
            print(Path(log.name).read_text(encoding="utf-8")[-4000:])
            raise


def _wait_for(process, log):
    for _ in range(120):
        if "JupyterHub is now running" in log.read_text():
            return
        if process.poll() is not None:
            break
        time.sleep(1)
    raise RuntimeError("JupyterHub did not start")
