"""Reads days, times and spans as people type them."""
