"""A tournament's rules, progress and table. Like a room, it has no socket, clock or SQL."""
