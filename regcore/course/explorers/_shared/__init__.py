"""Data, fits and panels that the lessons' figures are built from."""
