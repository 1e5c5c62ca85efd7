"""Vectors become a partition."""
