"""Decides which connections are sent which events."""
