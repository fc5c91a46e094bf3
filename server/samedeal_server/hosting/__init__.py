"""Runs rooms: it gives them the time, commits what they write, and reads them back."""
