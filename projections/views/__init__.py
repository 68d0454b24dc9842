"""What one viewer may see: the state, the log, and the reasons for a result."""
