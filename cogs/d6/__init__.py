"""The commands and buttons of the d6 system alone."""
