"""Where players, open rooms and finished races are kept."""
