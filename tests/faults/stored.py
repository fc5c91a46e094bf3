"""Reads the simulated server's file, with none of the server's queries."""

import sqlite3
from typing import NamedTuple

from samedeal_server.storage import packing


class Account(NamedTuple):
    name: str
    bot: bool
    banned: bool
    deleted: bool


class Stored:
    def __init__(self, path):
        self.db = sqlite3.connect(path, isolation_level=None)

    def close(self):
        self.db.close()

    def rows(self, sql, *values):
        return self.db.execute(sql, values).fetchall()

    def column(self, sql, *values):
        return [row[0] for row in self.rows(sql, *values)]

    def accounts(self):
        rows = self.rows("SELECT id, name, bot, banned, deleted_ms IS NOT NULL FROM players")
        return {id: Account(*facts) for id, *facts in rows}

    def rooms(self):
        return [packing.unpack_room(state) for state in self.column("SELECT state FROM rooms")]

    def tournaments(self, where, *values):
        states = self.column(f"SELECT state FROM tournaments WHERE {where} ORDER BY code", *values)
        return [packing.unpack_tournament(state) for state in states]

    def entrants(self, code):
        """Those who have entered and have not withdrawn, each with whether they are struck out."""
        sql = "SELECT player, disqualified FROM tournament_players WHERE tournament = ?"
        return dict(self.rows(f"{sql} AND entry = 'entered'", code))

    def members(self, club):
        return self.column("SELECT player FROM club_members WHERE club = ? ORDER BY id", club)
