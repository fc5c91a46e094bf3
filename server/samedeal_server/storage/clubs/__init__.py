"""Clubs, and their members, invites, schedules and seasons."""
