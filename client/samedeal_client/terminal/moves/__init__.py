"""Reads the moves that a player types, and makes them in a race or a lesson."""
