"""The Leiju window."""
