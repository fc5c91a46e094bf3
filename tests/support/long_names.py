"""Names that take as much width as a name can, with nowhere to break a line."""

LONG_NAMES = ["W" * 24, "M" * 24, "Wolfeschlegelsteinhausen"]
