"""Runs clubs by `club_rules`: their requests, their pages and their schedules."""
