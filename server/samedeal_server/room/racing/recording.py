"""Writes the header of a race whose seats have all ended: its record, without the moves."""

from collections.abc import Mapping, Sequence
from datetime import UTC, datetime

from samedeal_protocol.deals import commitment
from samedeal_protocol.games import GAMES
from samedeal_protocol.records import RECORD_FORMAT, Record, RecordedSeat
from samedeal_protocol.seat import Seat
from samedeal_protocol.standings import Standing
from samedeal_server.room.journal import Dealt


def header_of(
    dealt: Dealt,
    standings: Sequence[Standing],
    seats: Mapping[str, Seat],
    stopped_ms: Mapping[str, int],
) -> Record:
    """It says that the race is rated if it was dealt as such."""

    def recorded(row: Standing) -> RecordedSeat:
        seat = seats[row.player]
        ended_ms = dealt.limit_s * 1000
        # Outside a tournament, only a house bot's own clock times a played seat out early.
        cut_short = row.player in stopped_ms and (dealt.tournament or row.unplayed)
        if row.status != "timeout" or cut_short:  # A stop during the countdown has a negative time.
            ended_ms = min(ended_ms, max(0, stopped_ms.get(row.player, 0), *seat.times[-1:]))
        return RecordedSeat(
            player=row.player,
            name=row.name,
            bot=row.bot,
            rank=row.rank,
            score=row.score,
            time_ms=row.time_ms,
            status=row.status,
            moves=[],
            ended_ms=ended_ms,
            credit_ms=row.credit_ms,
            unplayed=row.unplayed,
        )

    deal, started = dealt.deal, datetime.fromtimestamp((dealt.wall_ms - dealt.ms) // 1000, UTC)
    return Record(
        format=RECORD_FORMAT,
        race=dealt.race,
        game=dealt.game,
        deal=deal.kind,
        started_at=started.strftime("%Y-%m-%dT%H:%M:%SZ"),
        rated=dealt.rated,
        seed=deal.seed,
        cards=deal.cards,
        commitment=commitment(GAMES[dealt.game], deal.seed, deal.cards),
        undo=dealt.undo,
        limit_s=dealt.limit_s,
        proof=deal.proof,
        players=list(map(recorded, standings)),
        grade=deal.grade,
        known_deal=dealt.known,
        daily=dealt.daily,
        tournament=dealt.tournament,
        deal_number=dealt.deal_number,
    )
