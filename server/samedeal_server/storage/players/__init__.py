"""Accounts, and their names and secrets."""
