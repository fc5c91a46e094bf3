"""The `samedeal` command. It reaches the server only through the SDK."""
