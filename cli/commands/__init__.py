"""The commands of `sandlog`: each reads its arguments, calls a service, and prints."""
