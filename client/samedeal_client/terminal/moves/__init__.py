"""Reads the moves that a player types, and sends them to the race."""
