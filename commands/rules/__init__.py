"""What a game is built from: commands, rules, dice and its manifest."""
