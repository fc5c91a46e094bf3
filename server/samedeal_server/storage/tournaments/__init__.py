"""Tournaments' rows, and the news that reaches them from outside."""
