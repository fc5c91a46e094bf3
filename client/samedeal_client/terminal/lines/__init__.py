"""The line mode, for pipes, dumb terminals and screen readers."""
