"""Competition: dailies, leaderboards, profiles and quick match."""
