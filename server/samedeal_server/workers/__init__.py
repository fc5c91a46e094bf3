"""Work that takes a search, and so a process of its own: deals, bots, dead ends, analysis."""
