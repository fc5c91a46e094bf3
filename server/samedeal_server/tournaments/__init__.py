"""Runs tournaments by `tournament_rules`: their requests, their time and their events."""
