"""Finds, checks and prints the records of finished races."""
