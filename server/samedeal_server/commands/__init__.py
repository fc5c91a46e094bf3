"""The operator's command, `samedeal-server`."""
