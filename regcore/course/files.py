"""Writing a file whole or not at all. Half a lesson would later pass for a student's work."""

import errno
import os
import shutil
from pathlib import Path
from uuid import uuid4


def write_whole(path: Path, content: bytes, *, replace: bool = False) -> None:
    """Write a hidden draft, and give it its name only when it is complete.

    If the name is taken, this raises `FileExistsError` unless told to `replace`. A killed process
    can leave the draft behind, but never a part of `path`.
    """
    target = Path(os.path.realpath(path)) if replace else path  # a symbolic link stays a link
    draft = target.parent / f".regcore-{uuid4().hex}.tmp"
    try:
        if not replace:
            _require_absent(target)
        with draft.open("xb") as file:
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        if replace:
            if target.exists():
                shutil.copymode(target, draft)
            draft.replace(target)
        else:
            try:
                target.hardlink_to(draft)  # unlike renaming, this fails if the name is now taken
            except (OSError, NotImplementedError):  # USB sticks and browsers have no hard links
                _require_absent(target)
                draft.rename(target)
    except OSError as error:  # name the user's file, not the draft
        raise OSError(error.errno, error.strerror, str(path)) from None
    finally:
        if os.path.lexists(draft):
            draft.unlink()


def make_folder(folder: Path) -> None:
    if folder.is_file():
        raise ValueError(f"{folder} is a file, not a folder")
    folder.mkdir(parents=True, exist_ok=True)


def _require_absent(path: Path) -> None:
    if os.path.lexists(path):
        raise FileExistsError(errno.EEXIST, os.strerror(errno.EEXIST))
