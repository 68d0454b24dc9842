"""The interface to the shell: arguments, options, keyboard input, output files and signals."""
