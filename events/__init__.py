"""What can happen: event structs, the codec, the hash chain and the SQLite store."""
