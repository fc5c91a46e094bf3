"""A tournament on the full screen."""
