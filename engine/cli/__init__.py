"""The `leiju` command."""
