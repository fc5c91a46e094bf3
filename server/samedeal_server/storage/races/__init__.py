"""Open rooms, finished races, the deals that await them, and searches for a rival."""
