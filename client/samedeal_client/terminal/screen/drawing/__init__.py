"""A canvas, and what any scene may draw on it."""
