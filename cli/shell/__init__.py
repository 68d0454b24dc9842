"""What a shell gives a command: arguments, options, input, files and signals."""
