"""Finds named topics in documents."""
