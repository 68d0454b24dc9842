"""The `sandlog` command."""
