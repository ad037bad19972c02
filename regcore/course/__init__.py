"""Everything that teaches. It imports the math; the math never imports it."""
