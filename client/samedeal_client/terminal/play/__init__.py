"""Takes a player into a room, shows it on the full screen or in lines, and leaves it."""
