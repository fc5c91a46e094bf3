"""Gives each typed request to the part of the server that answers it."""
