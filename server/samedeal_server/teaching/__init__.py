"""Hints and reviews: `hints.hint` and `reviews.review`.

Like the solvers, they are pure and deterministic, count their work in positions, and do not belong
on an event loop.
"""
