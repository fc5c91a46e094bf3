"""The same player, speaking to each server in its own protocol."""

import asyncio
import itertools
import json
from collections import deque
from time import perf_counter

import msgspec

from tests.benchmarks.sockets import TEXT, Socket, post

_pack, _unpack = msgspec.msgpack.encode, msgspec.msgpack.decode
_names = itertools.count()


class Player(Socket):
    """Plays a winning line. `seat` is a class method that fills a room and begins its race."""

    def __init__(self, game, tally):
        super().__init__()
        self.game, self.tally = game, tally
        self.seq = 0
        self.unanswered = deque()
        self.until = 0  # It moves again at each reply, as far as this.

    def move(self):
        self.unanswered.append(perf_counter())
        self.seq += 1
        self.send_move(self.seq, self.game.moves[self.seq - 1])

    def answered(self):
        self.tally.replies.append(perf_counter() - self.unanswered.popleft())
        if self.seq < self.until:
            self.move()


class FloorPlayer(Player):
    @classmethod
    async def seat(cls, ports, game, seats, tally):
        return [await cls(game, tally).open(next(ports), "/") for _ in range(seats)]

    def send_move(self, seq, move):
        self.send(_pack({"type": "move", "id": seq, "race": "x" * 14, "seq": seq, "move": move}))

    def receive(self, _):
        self.answered()


class SamedealPlayer(Player):
    attentive = False  # Only some decode all that they get, so that the generator keeps up.

    def __init__(self, game, tally):
        super().__init__(game, tally)
        self.sent = {}  # For the whole room: when each player sent each move, and each new score.
        self.race = self.id = None
        self._reply = None
        self._scores = {}  # As last heard.
        self._begun = asyncio.Event()

    @classmethod
    async def seat(cls, ports, game, seats, tally):
        host, *rivals = players = [
            await cls.connect(next(ports), game, tally) for _ in range(seats)
        ]
        for player in players:
            welcome = await player.ask("hello", name=f"Racer {next(_names)}")
            player.id, player.token = welcome["player"]["id"], welcome["token"]
        options = {"seats": seats, "seed": game.seed, "countdown_s": 0, "limit_s": 3600}
        host.room = (await host.ask("create", game="chateau", **options))["room"]
        for player in rivals:
            await player.ask("join", room=host.room)
        await host.ask("start", room=host.room)
        for number, player in enumerate(players):
            await player._begun.wait()
            player.sent, player.attentive = host.sent, seats <= 8 or number % 25 == 0
        return players

    @classmethod
    async def connect(cls, port, game, tally):
        return await cls(game, tally).open(port, "/ws", "samedeal.v1.msgpack")

    async def ask(self, type, **fields):
        self._reply = asyncio.get_running_loop().create_future()
        self.send(_pack({"type": type, "id": 0, **fields}))
        reply = await self._reply
        assert reply["type"] == "ok", reply
        return reply

    def send_move(self, seq, move):
        self.sent[self.id, seq] = self.unanswered[-1]
        if move.endswith("f"):
            self.sent[self.id, -self.game.scores[seq - 1]] = self.unanswered[-1]
        self.send(_pack({"type": "move", "id": seq, "race": self.race, "seq": seq, "move": move}))

    def receive(self, payload):
        if len(payload) > 1000 and self.race and not self.attentive:
            return  # The standings of a big room.
        message = _unpack(payload)
        kind = message["type"]
        if message.get("id") == 0:
            self._reply.set_result(message)
        elif kind == "ok":
            self.answered()
        elif kind == "error":
            self.tally.refusals.append(message)
        elif kind == "progress" and self.attentive:
            self._time_progress(message["standings"])
        elif kind == "board":
            self.race = message["race"]
            self._begun.set()

    def _time_progress(self, rows):
        """From the oldest score that this event is the first to tell this player of."""
        for row in rows:
            player, score = row["player"], row["score"]
            before, self._scores[player] = self._scores.get(player, 0), score
            if (
                score > before
                and (sent := self.sent.get((player, -before - 1), 0)) > self.tally.began
            ):
                self.tally.progress.append(perf_counter() - sent)


class Spectator(SamedealPlayer):
    lines = 0
    watches = False

    def say(self, room, text):
        self.send(_pack({"type": "say", "id": 1, "room": room, "text": text}))

    def data_received(self, data):
        """Most read nothing, or the generator would fall behind. A run ends before pings matter."""
        if self.attentive or not self.watches:
            super().data_received(data)

    def receive(self, payload):
        if not self._reply.done():
            super().receive(payload)
        elif self.attentive and (event := _unpack(payload))["type"] == "moved":
            self.tally.lags.append(perf_counter() - self.sent[event["player"], event["seq"]])
        elif self.attentive:
            self.lines += event["type"] == "said"


class ColyseusPlayer(Player):
    _JOIN, _DATA = b"\x0a", b"\x0d"

    @classmethod
    async def seat(cls, ports, game, seats, tally):
        port, players, way = next(ports), [], "create/race"
        for _ in range(seats):
            seat = await post(port, f"/matchmake/{way}", {"cards": game.cards, "seats": seats})
            room, player = seat["room"], cls(game, tally)
            player.joined = asyncio.Event()
            path = f"/{room['processId']}/{room['roomId']}?sessionId={seat['sessionId']}"
            players.append(await player.open(port, path))
            await player.joined.wait()
            way = f"joinById/{room['roomId']}"
        return players

    def send_move(self, seq, move):
        self.send(self._DATA + _pack("move") + _pack({"seq": seq, "move": move}))

    def receive(self, payload):
        if payload.startswith(b"\x0d\xa2ok"):
            self.answered()
        elif payload.startswith(self._DATA):
            self.tally.refusals.append(payload)
        elif payload.startswith(self._JOIN):
            self.send(self._JOIN)
            self.joined.set()


class BoardgamePlayer(Player):
    @classmethod
    async def seat(cls, ports, game, seats, tally):
        port, setup = next(ports), {"numPlayers": seats, "setupData": {"cards": game.cards}}
        match = (await post(port, "/games/race/create", setup))["matchID"]
        players = [cls(game, tally) for _ in range(seats)]
        for number, player in enumerate(players):
            player.match, player.id, player.synced = match, str(number), asyncio.Event()
            await player.open(port, "/socket.io/?EIO=4&transport=websocket")
            await player.synced.wait()
        return players

    def send_move(self, seq, move):
        payload = {"type": "play", "args": [seq, move], "playerID": self.id}
        self._emit("update", {"type": "MAKE_MOVE", "payload": payload}, 0, self.match, self.id)

    def receive(self, payload):
        if payload.startswith(b'42/race,["update"'):
            # Everybody hears every move. The view shows whether this player's own has been made.
            if self.unanswered and b'"seq":%d,' % (self.seq - len(self.unanswered) + 1) in payload:
                self.answered()
        elif payload.startswith(b'42/race,["sync"'):
            self.synced.set()
        elif payload.startswith(b"40/race"):
            self._emit("sync", self.match, self.id, None)
        elif payload.startswith(b"0"):
            self.send(b"40/race,", TEXT)
        elif payload == b"2":
            self.send(b"3", TEXT)

    def _emit(self, *message):
        self.send(f"42/race,{json.dumps(message)}".encode(), TEXT)
