"""Runs tournaments. Their rules are in `samedeal_server.tournament`, and their truth is stored."""
