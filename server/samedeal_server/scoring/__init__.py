"""The arithmetic of competition: days, points, ratings and pairing. It does no I/O."""
