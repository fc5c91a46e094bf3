"""Turns rooms, races and leaderboards into text that any terminal can show."""
