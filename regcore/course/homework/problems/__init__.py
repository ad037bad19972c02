"""Problems about data drawn from a seed: one module for each lesson, named like its notebook."""
