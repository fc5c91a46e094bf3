"""A room as a pure state machine: no sockets, clock, randomness or SQL."""
