"""What every other package may use. It knows nothing of cards or rooms."""
