"""Leaderboards, and the figures of a profile."""
