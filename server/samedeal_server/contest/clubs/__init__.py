"""Clubs: their members, their weekly tournaments and their seasons."""
