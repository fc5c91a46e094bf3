"""Remembers who the user is on each server, and signs in as that player."""
