"""What the simulation does to its people's accounts, results and club, and who asks for it."""

MODERATOR = "Mod"  # This one never plays, and founds the club.
OF_ACCOUNTS = {"ban": 2, "rename": 1, "delete_account": 1, "bot": 1.5, "void": 3, "undo_action": 2}
OF_THE_CLUB = {"remove_member": 1.5, "leave_club": 0.5, "set_officer": 4, "new_season": 1}
OF_THE_CLUB |= {"edit_club": 0.5}
_IN_THE_SEASON = (
    "SELECT player FROM tournament_players JOIN tournaments t ON t.code = tournament "
    "JOIN clubs c ON c.code = club AND c.season = t.season WHERE rank IS NOT NULL AND "
    "(SELECT COUNT(rank) FROM tournament_players WHERE tournament = t.code) > 2"
)


def random_change(random, stored, players):
    """`players` are ids by the names that they registered. Returns a sender and a request."""
    accounts, clubs = stored.accounts(), stored.column("SELECT code FROM clubs")
    name, id = random.choice([each for each in players.items() if each[0] != MODERATOR])
    # Bans and bots do not last, or soon nobody would be left to play.
    undoable = stored.rows("SELECT id, action FROM actions WHERE undo IS NOT NULL")
    bans = [number for number, action in undoable if action == "ban"]
    if bans and random.random() < 0.4:
        return MODERATOR, {"type": "undo_action", "action": random.choice(bans)}
    # By chance alone, somebody with points in a running season would seldom become a bot.
    with_points = {each for each in stored.column(_IN_THE_SEASON) if not accounts[each].bot}
    scorers = [each for each in players if players[each] in with_points and each != MODERATOR]
    if len(scorers) > 2 and random.random() < 0.5:
        return (name := random.choice(scorers)), {"type": "hello", "token": name * 32, "bot": True}
    weights = OF_ACCOUNTS | (OF_THE_CLUB if clubs else {})
    (kind,) = random.choices(list(weights), list(weights.values()))
    if kind == "delete_account" or accounts[id].bot:
        return name, {"type": "delete_account", "name": accounts[id].name}
    if kind == "bot":
        return name, {"type": "hello", "token": name * 32, "bot": True}
    if kind == "leave_club":
        return name, {"type": kind, "club": clubs[0]}
    if kind == "void":
        latest = stored.rows("SELECT race, player FROM results ORDER BY ended_ms DESC LIMIT 12")
        race, player = random.choice(latest or [("none", id)])
        fields = {"race": race, "player": random.choice([player, player, None])}
    elif kind == "undo_action":
        fields = {"action": random.choice(undoable)[0] if undoable else 1}
    elif kind == "rename":
        fields = {"player": id, "name": f"Renamed {random.randrange(10**6)}"}
    elif kind == "edit_club":
        fields = {"best": random.randrange(3)}
    else:
        fields = {} if kind == "new_season" else {"player": id}
    club = {"club": clubs[0]} if kind in OF_THE_CLUB else {}
    return MODERATOR, {"type": kind, **fields, **club}
