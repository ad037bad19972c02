"""Arrays, tuples and dicts as JSON, which can be read back without running anything."""

import base64
import json
import zlib
from typing import Any

import numpy as np


def dumps(value: Any) -> str:
    return json.dumps(_tagged(value), separators=(",", ":"))


def loads(text: str | bytes) -> Any:
    return json.loads(text, object_hook=_untagged)


def pack(value: Any) -> str:
    """Compact text that a notebook's cell can hold in quotes."""
    return base64.b64encode(zlib.compress(dumps(value).encode(), 9)).decode()


def unpack(text: str) -> Any:
    return loads(zlib.decompress(base64.b64decode(text)))


def _tagged(value: Any) -> Any:
    if isinstance(value, np.ndarray):
        entries = _tagged(value.ravel().tolist())
        if not entries:  # no entry tells its type
            return {"$empty": value.dtype.name, "shape": value.shape}
        return {"$array": entries, "shape": value.shape}
    if isinstance(value, np.generic):
        return _tagged(value.item())
    if isinstance(value, dict):
        if all(isinstance(key, str) and not key.startswith("$") for key in value):
            return {key: _tagged(entry) for key, entry in value.items()}
        return {"$items": _tagged(list(value.items()))}
    if isinstance(value, tuple):
        return {"$tuple": _tagged(list(value))}
    if isinstance(value, list):
        return [_tagged(entry) for entry in value]
    if value is None or isinstance(value, int | float | str):
        return value
    kinds = "numbers, strings and NumPy arrays, and lists, tuples and dicts of them"
    raise ValueError(f"a notebook cannot carry a {type(value).__name__}, but only {kinds}")


def _untagged(value: dict[str, Any]) -> Any:
    if "$array" in value:
        return np.array(value["$array"]).reshape(value["shape"])
    if "$empty" in value:
        return np.array([], value["$empty"]).reshape(value["shape"])
    if "$items" in value:
        return dict(value["$items"])
    if "$tuple" in value:
        return tuple(value["$tuple"])
    return value
