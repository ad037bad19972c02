"""The tests in this folder pin what the lessons' prose says and their cells do not print."""

import numpy as np


def at(explorer, preset=None, **values):
    """The readings at a preset, with some controls then moved."""
    if preset:
        explorer.preset(preset)
    explorer.set(**values)
    assert explorer.error is None
    return dict(explorer.readings)


def across(explorer, control, reading):
    """One reading at every position of one control."""
    options = explorer.controls[control].options
    return np.array([at(explorer, **{control: value})[reading] for value in options])
