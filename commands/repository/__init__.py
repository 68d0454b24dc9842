"""Loading and storing the fights in a database, with their snapshots and their series."""
