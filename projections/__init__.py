"""What is true: the state that events fold into, its history, views and write-ups."""
