"""Builds the server from its parts, and runs it as a process."""
