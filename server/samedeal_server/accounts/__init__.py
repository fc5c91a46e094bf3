"""Players, and the devices that they sign in with."""
