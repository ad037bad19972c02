"""Writing what a run gives, without losing what a person has typed into an earlier output."""

import hashlib
import json
from itertools import count
from pathlib import Path

from regcore.course.files import make_folder, write_whole
from regcore.course.homework.paths import Paths


class Outputs:
    """It logs each file's digest, and what a next sheet needs. No mark depends on that.

    An export from before `fresh_from` may lack marks that the platform has.
    """

    def __init__(self, paths: Paths) -> None:
        self._path = paths.output_log
        log = json.loads(self._path.read_bytes()) if self._path.exists() else {}
        self._digests: dict[str, str] = log.get("digests", {})
        self.totals_were_written: bool = log.get("totals_were_written", False)
        self.fresh_from: float = log.get("fresh_from", 0)

    def last_wrote(self, path: Path, content: bytes) -> bool:
        return hashlib.sha256(content).hexdigest() == self._digests.get(path.name)

    def write(self, path: Path, content: bytes) -> None:
        self.remove(path)
        make_folder(path.parent)
        self._digests[path.name] = hashlib.sha256(content).hexdigest()
        self.save_log()
        write_whole(path, content)

    def remove(self, path: Path) -> None:
        if not path.exists():
            return
        if self.last_wrote(path, path.read_bytes()):
            path.unlink()
            return
        names = (path.with_stem(f"{path.stem}-edited-{number}") for number in count(1))
        copy = path.rename(next(name for name in names if not name.exists()))
        print(f"You had edited {path}. It is now {copy}, and no mark is read from it.")

    def save_log(self) -> None:
        log = {
            "digests": self._digests,
            "totals_were_written": self.totals_were_written,
            "fresh_from": self.fresh_from,
        }
        write_whole(self._path, json.dumps(log, sort_keys=True).encode(), replace=True)
