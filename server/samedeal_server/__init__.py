"""The samedeal server. Its public surface is the wire protocol and the command line."""
