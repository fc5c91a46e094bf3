"""The network edge: the only code that touches sockets."""
