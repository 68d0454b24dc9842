"""Event structs, their JSON codec, the hash chain and the SQLite store."""
