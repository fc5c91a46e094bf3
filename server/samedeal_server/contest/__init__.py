"""Competition: dailies, leaderboards, ratings and quick match."""
