"""One race in a room: its seats, its clocks, and who is shown what of it."""
